//! How much memory, and how many threads, the system lets this process use.

const MB: u64 = 1 << 20;
/// Where the system does not tell.
const USUAL_MEMORY: u64 = 4096 * MB;

/// What a solver keeps within.
pub(crate) struct Resources {
    pub threads: usize,
    pub memory: usize,
}

/// A limit that makes an allocation fail, which aborts a Rust program.
struct Ulimit {
    bytes: u64,
    /// What a thread takes of it, however little it uses.
    per_thread: u64,
}

impl Resources {
    /// What was asked for, as far as `ulimit` allows. The memory is by default half of what there
    /// is: a search passes its limit by one step of its growth, and other programs need some.
    pub fn granted(threads: usize, memory: Option<usize>) -> Resources {
        /// Besides the solver's threads: those of signals and progress, and the program itself.
        const OTHERS: u64 = 3;
        let mut threads = threads as u64;
        let mut granted = memory.map_or_else(|| total_memory() / 2, |bytes| bytes as u64);
        for Ulimit { bytes, per_thread } in ulimits() {
            // While threads build a table or share one board, as many others may be waiting.
            let for_threads = |threads: u64| (OTHERS + 2 * threads - 1) * per_thread;
            while threads > 1 && for_threads(threads) > bytes / 3 * 2 {
                threads -= 1;
            }
            let left = bytes.saturating_sub(for_threads(threads)).max(bytes / 4);
            if memory.is_none() || granted > left {
                granted = granted.min(left / 2);
            }
        }
        Resources {
            threads: threads as usize,
            memory: granted.try_into().unwrap_or(usize::MAX / 2),
        }
    }
}

/// `ulimit -v` counts the 64 MB that glibc reserves for each thread's heap. `ulimit -d` does not.
#[cfg(target_os = "linux")]
fn ulimits() -> impl Iterator<Item = Ulimit> {
    use rustix::process::{Resource, getrlimit};
    let limit = |(kind, per_thread)| Some(Ulimit { bytes: getrlimit(kind).current?, per_thread });
    [(Resource::As, 68 * MB), (Resource::Data, 4 * MB)].into_iter().filter_map(limit)
}

#[cfg(not(target_os = "linux"))]
fn ulimits() -> impl Iterator<Item = Ulimit> {
    std::iter::empty()
}

/// `sysinfo` knows neither `memory.high` nor nested control groups, so it serves only off Linux.
#[cfg(target_os = "linux")]
fn total_memory() -> u64 {
    least_limit("/".as_ref()).unwrap_or(USUAL_MEMORY)
}

#[cfg(not(target_os = "linux"))]
fn total_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.total_memory()).filter(|&bytes| bytes > 0).unwrap_or(USUAL_MEMORY)
}

/// The machine's memory, or the lowest limit of the process's control groups and those above them.
#[cfg(target_os = "linux")]
fn least_limit(root: &std::path::Path) -> Option<u64> {
    use std::{fs::read_to_string, path::Path};

    let number_after = |file: &Path, label: &str| -> Option<u64> {
        let text = read_to_string(root.join(file)).ok()?;
        let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
        rest.split_whitespace().next()?.parse().ok()
    };
    let kilobytes = number_after("proc/meminfo".as_ref(), "MemTotal:");
    let mut limits = vec![kilobytes.map(|kilobytes| kilobytes << 10)];
    for line in read_to_string(root.join("proc/self/cgroup")).unwrap_or_default().lines() {
        // Past `memory.high` a process is not killed, but slowed to a crawl.
        let (mount, files, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("sys/fs/cgroup", &["memory.max", "memory.high"][..], group),
            [_, "memory", group] => ("sys/fs/cgroup/memory", &["memory.limit_in_bytes"][..], group),
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let folder = Path::new(mount).join(group);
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
