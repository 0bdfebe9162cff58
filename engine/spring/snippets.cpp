#include "engine/spring/snippets.h"

#include "engine/scenario/keys.h"
#include "engine/scenario/values.h"
#include "engine/scenario/yaml_writer.h"

#include <fmt/format.h>

#include <array>
#include <set>

namespace poolscope::spring {
namespace {

constexpr const char* kNoThreadsFirst =
    "grow: threads-first cannot be expressed. This pool fills its queue before it grows past its core size.";

std::string threadPrefixOf(const Pool& pool) {
    return pool.name + (pool.name.ends_with('_') || pool.name.ends_with('.') ? "" : "-");
}

std::string commentLines(std::string_view mark, const std::vector<std::string>& caveats) {
    std::string text;
    for (const std::string& caveat : caveats) {
        text += fmt::format("{} {}\n", mark, caveat);
    }
    return text;
}

std::string yamlCapacity(int capacity) {
    return std::to_string(capacity) + (capacity == kUnbounded ? " # unbounded" : "");
}

/// Spring takes only whole numbers, and writes minutes as `m`.
std::string springDuration(Nanos duration) {
    for (const auto& [unit, suffix] : {std::pair(kSecond, "s"), {kMillisecond, "ms"}, {kMicrosecond, "us"}}) {
        if (duration % unit == 0) {
            return fmt::format("{}{}", duration / unit, suffix);
        }
    }
    return fmt::format("{}ns", duration);
}

std::string noRejectKey(const Pool& pool) {
    return fmt::format("reject: {} has no property, so this pool aborts. The bean can express it.",
                       findKey(Section::Pool, "reject")->choices[static_cast<int>(pool.reject)]);
}

Snippet tomcatYaml(const Pool& pool) {
    std::vector<std::string> caveats;
    const auto unless = [&](bool expressible, const std::string& caveat) {
        caveats.insert(caveats.end(), expressible ? 0 : 1, caveat);
    };
    unless(pool.name == "tomcat", "Only Tomcat's pool grows threads-first, and Tomcat names its threads itself.");
    unless(pool.core > 0, "core: 0 cannot be expressed. Spring Boot then keeps 10 spare threads.");
    unless(pool.queue > 0, "queue: 0 cannot be expressed. Spring Boot then leaves the queue unbounded.");
    unless(pool.keepAlive == 60 * kSecond, "keep-alive has no property. Tomcat's idle threads retire after 60 s.");
    unless(!pool.coreTimeout, "core-timeout has no property. Tomcat keeps its spare threads.");
    unless(pool.reject == Reject::Abort, noRejectKey(pool));
    const std::string queue = fmt::format("      max-queue-capacity: {} # since Spring Boot 3.3\n", pool.queue);
    return {commentLines("#", caveats) +
                fmt::format("server:\n  tomcat:\n    threads:\n      min-spare: {}\n      max: {}\n{}", pool.core,
                            yamlCapacity(pool.max), pool.queue == kUnbounded ? "" : queue),
            caveats};
}

Snippet executionYaml(const Pool& pool) {
    std::vector<std::string> caveats;
    const auto unless = [&](bool expressible, const std::string& caveat) {
        caveats.insert(caveats.end(), expressible ? 0 : 1, caveat);
    };
    unless(pool.reject == Reject::Abort, noRejectKey(pool));
    unless(!pool.prestart, "prestart has no property, so threads start as tasks come. The bean can express it.");
    unless(!pool.threadsFirst, kNoThreadsFirst);
    unless(pool.keepAlive % kSecond == 0, "Spring rounds keep-alive down to whole seconds.");
    unless(!pool.name.contains("${"), "Spring takes ${ in the pool's name for a placeholder.");
    return {commentLines("#", caveats) + fmt::format(R"(spring:
  task:
    execution:
      thread-name-prefix: {}
      pool:
        core-size: {}
        max-size: {}
        queue-capacity: {}
        keep-alive: {}
        allow-core-thread-timeout: {}
)",
                                                     yamlScalar(threadPrefixOf(pool)), pool.core,
                                                     yamlCapacity(pool.max), yamlCapacity(pool.queue),
                                                     springDuration(pool.keepAlive), pool.coreTimeout),
            caveats};
}

std::string javaString(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        const bool control = static_cast<unsigned char>(c) < ' ';
        literal +=
            control ? fmt::format("\\{:03o}", static_cast<int>(c)) : std::string(c == '"' || c == '\\' ? "\\" : "") + c;
    }
    return literal + "\"";
}

/// `AsyncTask` for `async-task`.
std::string javaName(std::string_view name) {
    std::string camel;
    bool startsWord = true;
    for (const char c : name) {
        const bool lower = c >= 'a' && c <= 'z';
        const bool kept = lower || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9' && !camel.empty());
        camel.append(kept ? 1 : 0, static_cast<char>(lower && startsWord ? c - 'a' + 'A' : c));
        startsWord = !kept;
    }
    return camel.empty() ? "App" : camel;
}

std::string javaCapacity(int capacity) {
    return capacity == kUnbounded ? "Integer.MAX_VALUE" : std::to_string(capacity);
}

std::string javaImports(const std::set<std::string>& classes) {
    std::string text;
    for (const std::string& name : classes) {
        text += "import " + name + ";\n";
    }
    return text;
}

/// The statement that sets the policy of `executor`, and the classes that it needs.
std::string javaRejection(Reject reject, std::set<std::string>& imports) {
    if (reject != Reject::Block) {
        imports.insert("java.util.concurrent.ThreadPoolExecutor");
        constexpr std::array policies{"Abort", "CallerRuns", "Discard", "DiscardOldest"};
        return fmt::format("executor.setRejectedExecutionHandler(new ThreadPoolExecutor.{}Policy());",
                           policies.at(static_cast<int>(reject)));
    }
    imports.insert("java.util.concurrent.RejectedExecutionException");
    return R"(// When the pool is full, the submitter waits.
        executor.setRejectedExecutionHandler((task, pool) -> {
            if (pool.isShutdown()) {
                throw new RejectedExecutionException("The pool has been shut down");
            }
            try {
                pool.getQueue().put(task);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new RejectedExecutionException(e);
            }
        });)";
}

Snippet taskExecutorBean(const Pool& pool) {
    std::vector<std::string> caveats;
    if (pool.threadsFirst) {
        caveats.emplace_back(kNoThreadsFirst);
    }
    const Nanos seconds = std::min<Nanos>((pool.keepAlive + kSecond - 1) / kSecond, kUnbounded);
    if (seconds * kSecond != pool.keepAlive) {
        caveats.push_back(fmt::format("keep-alive: {} cannot be expressed in whole seconds, and has become {} s.",
                                      writeDuration(pool.keepAlive), seconds));
    }
    std::set<std::string> imports{"org.springframework.context.annotation.Bean",
                                  "org.springframework.context.annotation.Configuration",
                                  "org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor"};
    const std::string rejection = javaRejection(pool.reject, imports);
    const std::string name = javaName(pool.name);
    const std::string method = static_cast<char>(name[0] - 'A' + 'a') + name.substr(1);
    const std::string body = fmt::format(
        R"(
@Configuration
class {}ExecutorConfig {{
    @Bean
    ThreadPoolTaskExecutor {}Executor() {{
        ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
        executor.setThreadNamePrefix({});
        executor.setCorePoolSize({});
        executor.setMaxPoolSize({});
        executor.setQueueCapacity({});
        executor.setKeepAliveSeconds({});
{}{}        {}
        return executor;
    }}
}}
)",
        name, method, javaString(threadPrefixOf(pool)), pool.core, javaCapacity(pool.max), javaCapacity(pool.queue),
        seconds, pool.coreTimeout ? "        executor.setAllowCoreThreadTimeOut(true);\n" : "",
        pool.prestart ? "        executor.setPrestartAllCoreThreads(true);\n" : "", rejection);
    return {commentLines("//", caveats) + javaImports(imports) + body, caveats};
}

std::string javaDuration(Nanos duration) {
    const auto [unit, name] = duration % kSecond == 0        ? std::pair(kSecond, "SECONDS")
                              : duration % kMillisecond == 0 ? std::pair(kMillisecond, "MILLISECONDS")
                                                             : std::pair(Nanos{1}, "NANOSECONDS");
    return fmt::format("{}L, TimeUnit.{}", duration / unit, name);
}

Snippet plainExecutor(const Pool& pool) {
    const std::vector<std::string> caveats(pool.threadsFirst ? 1 : 0, kNoThreadsFirst);
    const std::string queue = pool.queue == 0 ? "SynchronousQueue" : "LinkedBlockingQueue";
    std::set<std::string> imports{"java.util.concurrent." + queue, "java.util.concurrent.ThreadPoolExecutor",
                                  "java.util.concurrent.TimeUnit", "java.util.concurrent.atomic.AtomicInteger"};
    const std::string rejection = javaRejection(pool.reject, imports);
    const std::string body = fmt::format(
        R"(
final class {}Pool {{
    static ThreadPoolExecutor create() {{
        AtomicInteger count = new AtomicInteger();
        ThreadPoolExecutor executor = new ThreadPoolExecutor(
                {}, {}, {}, new {}<>({}),
                task -> new Thread(task, {} + count.incrementAndGet()));
        {}
{}{}        return executor;
    }}
}}
)",
        javaName(pool.name), pool.core, javaCapacity(pool.max), javaDuration(pool.keepAlive), queue,
        pool.queue == 0 || pool.queue == kUnbounded ? "" : std::to_string(pool.queue), javaString(threadPrefixOf(pool)),
        rejection, pool.coreTimeout ? "        executor.allowCoreThreadTimeOut(true);\n" : "",
        pool.prestart ? "        executor.prestartAllCoreThreads();\n" : "");
    return {commentLines("//", caveats) + javaImports(imports) + body, caveats};
}

} // namespace

Snippet snippetFor(const Pool& pool, Target target) {
    switch (target) {
    case Target::BootYaml: return pool.threadsFirst && pool.prestart ? tomcatYaml(pool) : executionYaml(pool);
    case Target::TaskExecutorBean: return taskExecutorBean(pool);
    case Target::ThreadPoolExecutor: break;
    }
    return plainExecutor(pool);
}

} // namespace poolscope::spring
