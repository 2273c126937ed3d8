//! A command's pipes and its processes, on Unix.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::fault::Fault;
use super::timer::Timer;

/// The command does not begin until its [`Guard`] sends it a line, so it never runs unguarded.
pub(super) fn shell(command: &str) -> Command {
    script(r#"read -r _ && exec sh -c "$1""#, "sh", command)
}

/// In a process group of its own, Ctrl-C does not reach the script.
fn script(text: &str, name: &str, argument: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", text, name, argument]).process_group(0);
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
///
/// They are all listed before any is stopped. When the command's parent ends, the system hangs up
/// on its group if that has a stopped process, and the children of those that die are hard to find.
const GUARD_SCRIPT: &str = r#"
children() { cat /proc/"$1"/task/*/children || pgrep -P "$1"; }
family() { echo "$1"; for child in $(children "$1"); do family "$child"; done; }
end() {
  kill -s STOP "$1" && for child in $(children "$1"); do end "$child"; done
  kill -s KILL -- "$1" "-$1"
}
read -r _
for process in $(family "$1"); do end "$process"; done
"#;

/// Ends a command with all that it started, when this is dropped or this process ends.
///
/// It is a shell that reads a pipe from this process. The system closes that pipe however the
/// process ends, even by `kill -9`, so no signal needs a handler.
pub(super) struct Guard(Child);

impl Guard {
    pub fn new(command: &Child) -> io::Result<Guard> {
        let mut guard = script(GUARD_SCRIPT, "fbound-guard", &command.id().to_string());
        guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let guard = Guard(guard.spawn()?);
        command.stdin.as_ref().expect("it is piped").write_all(b"\n")?;
        Ok(guard)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // `wait` closes the guard's input, which makes it kill the command.
        let _ = self.0.wait();
    }
}
