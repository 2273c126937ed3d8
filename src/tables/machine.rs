//! How much memory, and how many threads, the system lets this process use.

const MB: u64 = 1 << 20;
/// Where the system does not tell.
const USUAL_MEMORY: u64 = 4096 * MB;

/// What a solver keeps within.
#[derive(Clone, Copy)]
pub(crate) struct Resources {
    pub threads: usize,
    /// The limit for tables and searches together.
    pub memory: usize,
    /// What `ulimit` leaves. A table that passes this fails with an error, but a search would abort.
    pub allocatable: usize,
}

impl Resources {
    /// What was asked for, as far as `ulimit` allows. The memory is by default half of what there
    /// is: a search passes its limit by one step of its growth, and other programs need some.
    pub fn granted(threads: usize, memory: Option<usize>) -> Resources {
        /// Its stack, and those of the two others that may be waiting for it.
        const PER_THREAD: u64 = 7 * MB;
        let left = left_under_ulimits();
        let threads = (threads as u64).min(left / 2 / PER_THREAD).max(1);
        let allocatable = left.saturating_sub(threads * PER_THREAD);
        let size = |bytes: u64| bytes.try_into().unwrap_or(usize::MAX);
        let memory = memory.unwrap_or_else(|| size(total_memory().min(allocatable)) / 2);
        Resources { threads: threads as usize, memory, allocatable: size(allocatable) }
    }
}

/// glibc reserves 64 MB of address space for each thread's heap, used or not. Under `ulimit -v`,
/// this lets it reserve that only once for each gigabyte, and returns how much that comes to.
/// Heaps that exist stay, so a program does best to call this before it starts a thread.
pub fn share_heaps_under_ulimit() -> u64 {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Some(bytes) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        let more_heaps = (bytes >> 30).min(1024);
        // SAFETY: it only sets a number, under the allocator's own lock.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1 + more_heaps as i32) };
        return more_heaps * 64 * MB;
    }
    0
}

#[cfg(target_os = "linux")]
fn left_under_ulimits() -> u64 {
    use rustix::process::{Resource, getrlimit};
    let left = |(kind, label, reserved): (Resource, &str, u64)| {
        let limit = getrlimit(kind).current?;
        let used = number_after("/proc/self/status".as_ref(), label).unwrap_or(0) << 10;
        Some(limit.saturating_sub(used + reserved))
    };
    let limits =
        [(Resource::As, "VmSize:", share_heaps_under_ulimit()), (Resource::Data, "VmData:", 0)];
    limits.into_iter().filter_map(left).min().unwrap_or(u64::MAX)
}

#[cfg(not(target_os = "linux"))]
fn left_under_ulimits() -> u64 {
    u64::MAX
}

#[cfg(target_os = "linux")]
fn number_after(file: &std::path::Path, label: &str) -> Option<u64> {
    let text = std::fs::read_to_string(file).ok()?;
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}

/// `sysinfo` knows neither `memory.high` nor nested control groups, so it serves only off Linux.
#[cfg(target_os = "linux")]
fn total_memory() -> u64 {
    least_limit("/".as_ref()).unwrap_or(USUAL_MEMORY)
}

/// A browser does not tell, and a phone's may end a page that takes much more.
#[cfg(target_family = "wasm")]
fn total_memory() -> u64 {
    512 * MB
}

#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
fn total_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.total_memory()).filter(|&bytes| bytes > 0).unwrap_or(USUAL_MEMORY)
}

/// The machine's memory, or the lowest limit of the process's control groups and those above them.
#[cfg(target_os = "linux")]
fn least_limit(root: &std::path::Path) -> Option<u64> {
    use std::{fs::read_to_string, path::Path};

    let kilobytes = number_after(&root.join("proc/meminfo"), "MemTotal:");
    let mut limits = vec![kilobytes.map(|kilobytes| kilobytes << 10)];
    for line in read_to_string(root.join("proc/self/cgroup")).unwrap_or_default().lines() {
        // Past `memory.high` a process is not killed, but slowed to a crawl.
        let (mount, files, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("sys/fs/cgroup", &["memory.max", "memory.high"][..], group),
            [_, "memory", group] => ("sys/fs/cgroup/memory", &["memory.limit_in_bytes"][..], group),
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let folder = root.join(mount).join(group);
            limits.extend(files.iter().map(|file| number_after(&folder.join(file), "")));
        }
    }
    limits.into_iter().flatten().min()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn the_lowest_limit_of_any_enclosing_control_group_counts() {
        let root = tempfile::tempdir().unwrap();
        for (file, text, least) in [
            ("proc/meminfo", "MemTotal:  8 kB\nMemFree:  1 kB\n", 8192),
            ("proc/self/cgroup", "4:memory:/old\n0::/job/step\n", 8192),
            ("sys/fs/cgroup/job/step/memory.high", "max\n", 8192),
            ("sys/fs/cgroup/other/memory.high", "1000\n", 8192),
            ("sys/fs/cgroup/job/step/memory.max", "7000\n", 7000),
            ("sys/fs/cgroup/job/memory.high", "6000\n", 6000),
            ("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "5000\n", 5000),
        ] {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
            assert_eq!(super::least_limit(root.path()), Some(least), "{file}");
        }
    }
}
