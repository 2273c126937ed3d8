//! A command's pipes and its processes, on Unix.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::fault::Fault;
use super::timer::Timer;

/// In a process group of its own, Ctrl-C does not reach the command.
pub(super) fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(command).process_group(0);
    shell
}

/// No read or write blocks, since killing the command need not close the pipes: a process that it
/// started may have got away with them.
pub(super) struct Pipes {
    input: Option<ChildStdin>,
    output: ChildStdout,
}

impl Pipes {
    pub fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Pipes> {
        rustix::io::ioctl_fionbio(&input, true)?;
        Ok(Pipes { input: Some(input), output })
    }

    /// Returns whether the command took all of it.
    pub fn write(&mut self, mut bytes: &[u8], timer: &mut Timer<'_>) -> Result<bool, Fault> {
        while let (Some(input), [_, ..]) = (&mut self.input, bytes) {
            match input.write(bytes) {
                Ok(count) => bytes = &bytes[count..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    wait_for(input, PollFlags::OUT, timer)?
                }
                Err(_) => break,
            }
        }
        Ok(bytes.is_empty())
    }

    /// Returns how many bytes it read, which is 0 at the end of the output.
    pub fn read(&mut self, buffer: &mut [u8], timer: &mut Timer<'_>) -> Result<usize, Fault> {
        wait_for(&self.output, PollFlags::IN, timer)?;
        Ok(self.output.read(buffer).unwrap_or(0))
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }
}

fn wait_for(pipe: &impl AsFd, event: PollFlags, timer: &mut Timer<'_>) -> Result<(), Fault> {
    timer.wait(|slice| {
        let slice = Timespec::try_from(slice).unwrap_or_default();
        (poll(&mut [PollFd::new(pipe, event)], Some(&slice)) == Ok(1)).then_some(())
    })
}

/// Waits for the end of its input. Then it kills process `$1`, its descendants, and the process
/// groups that they lead. Each is stopped first, so that it starts no more.
const GUARD_SCRIPT: &str = r#"
end() {
  kill -s STOP "$1" &&
    for child in $(cat /proc/"$1"/task/*/children || pgrep -P "$1"); do end "$child"; done
  kill -s KILL -- "$1" "-$1"
}
read -r _
end "$1"
"#;

/// Ends a command with all that it started, when this is dropped or this process ends.
///
/// It is a shell that reads a pipe from this process. The system closes that pipe however the
/// process ends, even by `kill -9`, so no signal needs a handler.
pub(super) struct Guard(Child);

impl Guard {
    pub fn new(command: &Child) -> io::Result<Guard> {
        let mut guard = shell(GUARD_SCRIPT);
        guard.args(["fbound-guard", &command.id().to_string()]);
        guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Guard)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // `wait` closes the guard's input, which makes it kill the command.
        let _ = self.0.wait();
    }
}
