// Observers that pass events on: to several others, or later.
#pragma once

#include "engine/trace/observer.h"

#include <algorithm>
#include <variant>

namespace poolscope {

/// Hands every event to `Derived::relay`, with a function that passes it to an observer in the way that it came.
template <class Derived>
class Relay : public Observer {
public:
    void threadStarted(const ThreadEvent& event) final {
        self().relay(event, [](auto& to, const auto& it) { to.threadStarted(it); });
    }
    void threadRetired(const ThreadEvent& event) final {
        self().relay(event, [](auto& to, const auto& it) { to.threadRetired(it); });
    }
    void requestStarted(const RequestEvent& event) final {
        self().relay(event, [](auto& to, const auto& it) { to.requestStarted(it); });
    }
    void requestClosed(const RequestEvent& event) final {
        self().relay(event, [](auto& to, const auto& it) { to.requestClosed(it); });
    }
    void runChanged(const RunEvent& event) final {
        self().relay(event, [](auto& to, const auto& it) { to.runChanged(it); });
    }
    void runClosed(const RunEvent& event) final {
        self().relay(event, [](auto& to, const auto& it) { to.runClosed(it); });
    }
    void sliceOpened(const SliceEvent& event) final {
        self().relay(event, [](auto& to, const auto& it) { to.sliceOpened(it); });
    }
    void sliceClosed(const SliceEvent& event) final {
        self().relay(event, [](auto& to, const auto& it) { to.sliceClosed(it); });
    }
    void futureWaited(const WaitEvent& event) final {
        self().relay(event, [](auto& to, const auto& it) { to.futureWaited(it); });
    }
    void permitWaited(const WaitEvent& event) final {
        self().relay(event, [](auto& to, const auto& it) { to.permitWaited(it); });
    }
    void levelChanged(const LevelEvent& event) final {
        self().relay(event, [](auto& to, const auto& it) { to.levelChanged(it); });
    }
    void marked(const Mark& mark) final {
        self().relay(mark, [](auto& to, const auto& it) { to.marked(it); });
    }

private:
    Relay() = default;
    Derived& self() { return static_cast<Derived&>(*this); }

    friend Derived;
};

/// Two observers whose types are known, which spares the virtual calls.
template <class First, class Second>
class Tee final : public Relay<Tee<First, Second>> {
public:
    Tee(First& first, Second& second) : first_(first), second_(second) {}

    Detail detail() const override { return std::max(first_.detail(), second_.detail()); }

    void relay(const auto& event, auto pass) {
        pass(first_, event);
        pass(second_, event);
    }

private:
    First& first_;
    Second& second_;
};

class Fanout final : public Relay<Fanout> {
public:
    /// Null pointers are passed over.
    explicit Fanout(std::vector<Observer*> observers) : observers_(std::move(observers)) {
        std::erase(observers_, nullptr);
    }

    /// Itself, or its only observer, which spares a call for each event.
    Observer& shortest() { return observers_.size() == 1 ? *observers_.front() : *this; }

    Detail detail() const override {
        Detail most = Detail::Requests;
        for (const Observer* observer : observers_) {
            most = std::max(most, observer->detail());
        }
        return most;
    }

    void relay(const auto& event, auto pass) {
        for (Observer* observer : observers_) {
            pass(*observer, event);
        }
    }

private:
    std::vector<Observer*> observers_;
};

/// Keeps events, so that real threads only have to append and another thread does the work.
class EventLog final : public Relay<EventLog> {
public:
    explicit EventLog(Detail detail) : detail_(detail) {}

    Detail detail() const override { return detail_; }

    template <class Event>
    void relay(const Event& event, auto pass) {
        calls_.emplace_back(Call<Event>{pass, event});
    }

    void swapEvents(EventLog& other) { calls_.swap(other.calls_); }

    void drainInto(Observer& observer) {
        for (const auto& kept : calls_) {
            std::visit([&](const auto& call) { call.pass(observer, call.event); }, kept);
        }
        calls_.clear();
    }

private:
    template <class Event>
    struct Call {
        void (*pass)(Observer&, const Event&);
        Event event;
    };

    Detail detail_;
    std::vector<std::variant<Call<ThreadEvent>, Call<RequestEvent>, Call<RunEvent>, Call<SliceEvent>, Call<WaitEvent>,
                             Call<LevelEvent>, Call<Mark>>>
        calls_;
};

} // namespace poolscope
