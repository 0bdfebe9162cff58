// What real threads cost on the JVM, in microseconds.
// Usage: java Threads.java NAME, with a name from tests/bench/real_threads_bench.cpp.
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;

public class Threads {
    interface Measurement { double take() throws Exception; }

    static double micros() { return System.nanoTime() / 1e3; }

    /** The first third of the rounds warms the JVM up. */
    static void printMedian(int rounds, Measurement measurement) throws Exception {
        double[] taken = new double[rounds];
        for (int round = -rounds / 2; round < rounds; round++) taken[Math.max(round, 0)] = measurement.take();
        Arrays.sort(taken);
        System.out.println(taken[rounds / 2]);
    }

    static double oversleep() throws Exception {
        double began = micros();
        Thread.sleep(1);
        return micros() - began - 1000;
    }

    static double submitAndGet() throws Exception {
        int tasks = 10_000;
        var pool = Executors.newFixedThreadPool(2);
        double began = micros();
        for (int task = 0; task < tasks; task++) pool.submit(() -> { }).get();
        double each = (micros() - began) / tasks;
        pool.shutdown();
        return each;
    }

    static double startThousand() throws Exception {
        var threads = new Thread[1000];
        var started = new CountDownLatch(threads.length);
        var release = new CountDownLatch(1);
        double began = micros();
        for (int index = 0; index < threads.length; index++) {
            threads[index] = new Thread(() -> {
                started.countDown();
                try {
                    release.await();
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            });
            threads[index].start();
        }
        started.await();
        double time = micros() - began;
        release.countDown();
        for (Thread thread : threads) thread.join();
        return time;
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "oversleep" -> printMedian(500, Threads::oversleep);
            case "submit-and-get" -> printMedian(3, Threads::submitAndGet);
            case "start-1000" -> printMedian(3, Threads::startThousand);
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
