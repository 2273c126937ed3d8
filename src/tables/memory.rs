//! Amounts of memory, and how much of it a search may use by default.

use std::{fmt, str::FromStr};

/// A number of bytes, read as `512M` or `4G` and printed as `186 MB`. Units are powers of 1,024.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ByteSize(pub u64);

const UNITS: [&str; 5] = ["B", "KB", "MB", "GB", "TB"];

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.0.max(1).ilog2() / 10).min(4);
        let amount = self.0 as f64 / (1_u64 << (10 * power)) as f64;
        let decimals = usize::from(power > 0 && amount < 9.95);
        f.pad(&format!("{amount:.decimals$} {}", UNITS[power as usize]))
    }
}

impl FromStr for ByteSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<ByteSize, &'static str> {
        const HELP: &str = "an amount of memory reads 512M or 4G";
        let text = text.trim().to_ascii_uppercase().replace("IB", "B");
        let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let unit = &text[number.len()..];
        let power = UNITS.iter().position(|known| known.starts_with(unit)).ok_or(HELP)?;
        let amount: f64 = number.trim().parse().map_err(|_| HELP)?;
        let bytes = (amount * (1_u64 << (10 * power)) as f64) as u64;
        if bytes > 0 { Ok(ByteSize(bytes)) } else { Err(HELP) }
    }
}

/// Half of what the machine, the container and `ulimit -v` allow; 2 GB where that is unknown.
pub(crate) fn default_memory_limit() -> usize {
    usize::try_from(available().map_or(2 << 30, |bytes| bytes / 2)).unwrap_or(2 << 30)
}

#[cfg(target_os = "linux")]
fn available() -> Option<u64> {
    use std::{fs::read_to_string, path::Path};

    let number_after = |file: &Path, label: &str| -> Option<u64> {
        let text = read_to_string(file).ok()?;
        let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
        rest.split_whitespace().next()?.parse().ok()
    };
    // Each thread reserves this much address space for its heap and stack, however little it uses.
    let threads = 3 + std::thread::available_parallelism().map_or(1, usize::from) as u64;
    let usable = |space: u64| space.saturating_sub(threads * (72 << 20)).max(space / 4);
    let mut limits = vec![
        number_after("/proc/meminfo".as_ref(), "MemTotal:").map(|kilobytes| kilobytes << 10),
        number_after("/proc/self/limits".as_ref(), "Max address space").map(usable),
    ];
    // A control group is bound by the limits of those above it too.
    for line in read_to_string("/proc/self/cgroup").unwrap_or_default().lines() {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            limits.push(number_after(&Path::new(root).join(group).join(file), ""));
        }
    }
    limits.into_iter().flatten().min()
}

#[cfg(not(target_os = "linux"))]
fn available() -> Option<u64> {
    None
}
