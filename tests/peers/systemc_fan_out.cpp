// fan-out.yaml in SystemC, with a process for each user and worker. It keeps only the requests' latency.
// Usage: peer-systemc USERS THREADS SECONDS. Prints tasks for each second of processor time, and the mean latency.
#define SC_INCLUDE_DYNAMIC_PROCESSES
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <deque>
#include <systemc>

namespace {

constexpr std::array kMeanMillis{100.0, 100.0, 100.0, 100.0, 600.0};

struct Future {
    double mean = 0;
    bool done = false;
    sc_core::sc_event finished;
};

std::deque<Future*> queue;
// Each idle worker has its own event, because an sc_fifo would wake them all on each write.
std::vector<sc_core::sc_event*> idle;
std::array<std::uint64_t, 65536> requestsByMillis;
std::uint64_t randomState = 1;
double tasks = 0;
double requests = 0;
double totalMillis = 0;

double exponential(double mean) {
    std::uint64_t bits = randomState += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return -mean * std::log(static_cast<double>(static_cast<std::int64_t>(((bits ^ bits >> 31) >> 11) + 1)) * 0x1p-53);
}

void worker() {
    for (sc_core::sc_event wake;;) {
        while (queue.empty()) {
            idle.push_back(&wake);
            sc_core::wait(wake);
        }
        Future* future = queue.front();
        queue.pop_front();
        sc_core::wait(sc_core::sc_time::from_value(static_cast<std::uint64_t>(exponential(future->mean) * 1000)));
        ++tasks;
        future->done = true;
        future->finished.notify();
    }
}

void user() {
    for (std::array<Future, kMeanMillis.size()> futures;;) {
        const std::uint64_t began = sc_core::sc_time_stamp().value();
        for (std::size_t index = 0; index < futures.size(); ++index) {
            futures[index].mean = kMeanMillis[index];
            futures[index].done = false;
            queue.push_back(&futures[index]);
            if (!idle.empty()) {
                idle.back()->notify();
                idle.pop_back();
            }
        }
        for (Future& future : futures) {
            if (!future.done) {
                sc_core::wait(future.finished);
            }
        }
        const std::uint64_t micros = sc_core::sc_time_stamp().value() - began;
        totalMillis += static_cast<double>(micros) / 1000;
        ++requests;
        ++requestsByMillis[std::min<std::size_t>(micros / 1000, requestsByMillis.size() - 1)];
    }
}

} // namespace

int sc_main(int argc, char* argv[]) {
    if (argc != 4) {
        std::fputs("Usage: peer-systemc USERS THREADS SECONDS\n", stderr);
        return 2;
    }
    sc_core::sc_report_handler::set_actions(sc_core::SC_WARNING, sc_core::SC_DO_NOTHING);
    sc_core::sc_set_time_resolution(1, sc_core::SC_US);
    for (int threads = std::stoi(argv[2]); threads > 0; --threads) {
        sc_core::sc_spawn(&worker);
    }
    for (int users = std::stoi(argv[1]); users > 0; --users) {
        sc_core::sc_spawn(&user);
    }
    sc_core::sc_start(std::stod(argv[3]), sc_core::SC_SEC);
    std::printf("%.0f %.1f\n", tasks * CLOCKS_PER_SEC / static_cast<double>(std::clock()), totalMillis / requests);
    return 0;
}
