// Finds the earliest of many alarms. Each is a leaf of a tree whose nodes hold the earlier of their two children.
// Unlike a heap's, its paths are known in advance and of one length, so a change mispredicts no branch, and its cache
// misses overlap.
#pragma once

#include "engine/base/large_pages.h"
#include "engine/base/prefetch.h"
#include "engine/runtime/clock.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace poolscope {

using AlarmLine =
    boost::intrusive::list<Alarm, boost::intrusive::base_hook<AlarmHook>, boost::intrusive::constant_time_size<false>>;

class Tournament {
public:
    /// Ordered by time, and then by token.
    struct Entry {
        Nanos time = kNever;
        std::uint64_t token = 0;
        Alarm* alarm = nullptr;
        /// Others for the same time, in order. Fixed durations make many, and they need no leaves of their own.
        AlarmLine followers;
    };

    /// The alarm must not have an entry.
    void enter(Alarm& alarm, Nanos time) {
        Recent& recent = recent_[static_cast<std::uint64_t>(time) * 0x9e3779b97f4a7c15 >> (64 - kRecentBits)];
        if (recent.time == time && recent.leaf != spare_ && follow(leaves_[recent.leaf], alarm, time)) {
            return;
        }
        const std::uint32_t leaf = spare_ != kNoLeaf ? std::exchange(spare_, kNoLeaf) : freeLeaf();
        recent = {time, leaf};
        leaves_[leaf].time = time;
        seat(alarm, leaf);
        replay(leaf, keyOf(time, leaf));
    }

    /// Also takes the alarm out of any other line.
    void withdraw(Alarm& alarm) {
        alarm.unlink();
        if (alarm.leaf != kNoLeaf) [[unlikely]] {
            vacateSpare();
            unseat(alarm.leaf, true);
        }
    }

    /// Its time is kNever if there is none.
    const Entry& first() {
        vacateSpare();
        return entryAt(1);
    }

    /// Removes the alarm that `first` has just given. Returns whether another may have the same time.
    bool take() {
        const bool isTied = (tree_[1] & width_) != 0;
        unseat(static_cast<std::uint32_t>(tree_[1] & (width_ - 1)), isTied);
        return isTied || spare_ == kNoLeaf;
    }

    /// Whether there are so many alarms that what they belong to will have left the processor's cache.
    bool isWide() const { return width_ >= 256; }

    /// The entry that leads the part of the tree where the last change was, one part in 2^`depth`. It is taken after
    /// about 2^`depth` others.
    const Entry& contender(int depth) const { return entryAt((width_ + changed_) >> std::max(leafBits_ - depth, 0)); }

    /// Fetches the low nodes above an entry, of which there are too many to stay in the cache.
    [[gnu::always_inline]] void prefetchPath(const Entry& entry) const {
        constexpr std::size_t kCachedNodes = 4096;
        for (std::size_t node = width_ + (&entry - leaves_.data()); node >= kCachedNodes; node /= 2) {
            prefetch(&tree_[node], 1);
        }
    }

private:
    /// From the top: the time, which saturates; a bit that says it has met a key of equal time; and the leaf.
    using Key = std::uint64_t;

    static constexpr std::uint32_t kNoLeaf = 0;

    static constexpr int kRecentBits = 8;

    struct Recent {
        Nanos time = kNever;
        std::uint32_t leaf = kNoLeaf;
    };

    static bool follow(Entry& entry, Alarm& alarm, Nanos time) {
        if (entry.time != time ||
            alarm.token < (entry.followers.empty() ? entry.token : entry.followers.back().token)) {
            return false;
        }
        entry.followers.push_back(alarm);
        return true;
    }

    void seat(Alarm& alarm, std::uint32_t leaf) {
        alarm.leaf = leaf;
        leaves_[leaf].token = alarm.token;
        leaves_[leaf].alarm = &alarm;
    }

    /// The leaf goes to its first follower, or else becomes the spare.
    void unseat(std::uint32_t leaf, bool mayBeTied) {
        Entry& entry = leaves_[leaf];
        entry.alarm->leaf = kNoLeaf;
        if (entry.followers.empty()) {
            spare_ = leaf;
            return;
        }
        seat(entry.followers.front(), leaf);
        entry.followers.pop_front();
        if (mayBeTied) {
            replay(leaf, keyOf(entry.time, leaf));
        }
    }

    Key keyOf(Nanos time, std::size_t leaf) const { return std::min<Key>(time, latest_) * 2 * width_ + leaf; }
    /// It leads to leaf 0, which is never used.
    Key emptyKey() const { return -2 * width_; }
    const Entry& entryAt(std::size_t node) const { return leaves_[tree_[node] & (width_ - 1)]; }

    void replay(std::uint32_t leaf, Key key) {
        changed_ = leaf;
        Key* const tree = tree_.data();
        const Key timeUnit = 2 * width_;
        std::size_t node = width_ + leaf;
        do {
            tree[node] = key;
            const Key rival = tree[node ^ 1];
            if ((key ^ rival) >= timeUnit) [[likely]] {
                key = std::min(key, rival);
            } else {
                key = breakTie(key, rival);
            }
            node /= 2;
        } while (node > 1);
        tree[1] = key;
    }

    Key breakTie(Key left, Key right) const {
        const Entry& one = leaves_[left & (width_ - 1)];
        const Entry& other = leaves_[right & (width_ - 1)];
        return (std::pair(one.time, one.token) < std::pair(other.time, other.token) ? left : right) | width_;
    }

    void vacateSpare() {
        if (spare_ != kNoLeaf) {
            vacate(std::exchange(spare_, kNoLeaf));
        }
    }

    [[gnu::noinline]] void vacate(std::uint32_t leaf) {
        replay(leaf, emptyKey());
        leaves_[leaf].time = kNever;
        free_.push_back(leaf);
    }

    [[gnu::noinline]] std::uint32_t freeLeaf() {
        if (free_.empty()) {
            widen();
        }
        const std::uint32_t leaf = free_.back();
        free_.pop_back();
        return leaf;
    }

    void widen() {
        const std::size_t used = std::exchange(width_, 2 * width_);
        ++leafBits_;
        latest_ = (~Key{0} >> (leafBits_ + 1)) - 1;
        leaves_.resize(width_);
        tree_.assign(2 * width_, emptyKey());
        for (auto leaf = static_cast<std::uint32_t>(width_ - 1); leaf > kNoLeaf; --leaf) {
            if (leaf < used) {
                replay(leaf, keyOf(leaves_[leaf].time, leaf));
            } else {
                free_.push_back(leaf);
            }
        }
    }

    std::size_t width_ = 1;
    int leafBits_ = 0;
    Key latest_ = 0;
    /// Node n holds the earlier of nodes 2n and 2n + 1. The leaves begin at `width_`.
    std::pmr::vector<Key> tree_{2, Key{}, largePages()};
    std::pmr::vector<Entry> leaves_{1, largePages()};
    std::vector<std::uint32_t> free_;
    /// Where entries were lately made, by a hash of their time.
    std::array<Recent, 1U << kRecentBits> recent_;
    /// A leaf without an alarm. It stays in the tree for now, since whoever was rung mostly sets another at once.
    std::uint32_t spare_ = kNoLeaf;
    std::uint32_t changed_ = kNoLeaf;
};

} // namespace poolscope
