//! A child process that answers each line with a line, and is ended if it does not.
//!
//! The caller writes and reads the pipes itself, which is the quickest way. A watchdog thread kills
//! a child that keeps it waiting, which closes the pipes and so frees the caller.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crate::search::{Cancel, locked};

const MAX_LINE_BYTES: u64 = 200;
const WATCH_INTERVAL: Duration = Duration::from_millis(20);
/// How long a child has to finish its answer after a cancellation, or to exit after its input ends.
const GRACE: Duration = Duration::from_millis(500);

pub(super) struct Process {
    input: Option<ChildStdin>,
    output: BufReader<ChildStdout>,
    watched: Arc<Mutex<Watched>>,
}

struct Watched {
    child: Child,
    asked: Option<Instant>,
    /// Why the watchdog killed the child.
    verdict: Option<Fault>,
    status: Option<ExitStatus>,
}

/// Each reads on from the program's name.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("ended without an answer ({0}); it must go on answering until its input ends")]
    Ended(ExitStatus),
    #[error("closed its input or output; it must go on answering until its input ends")]
    Closed,
    #[error(
        "gave no answer in {0:?}; it must print a line for each board and flush it. \
         If it is only slow, raise --exec-timeout"
    )]
    Stalled(Duration),
    #[error("was interrupted")]
    Cancelled,
    #[error(
        "printed {0:?}, which is not a number from 0 to a billion; \
         anything else belongs on standard error"
    )]
    Nonsense(String),
    #[error("printed more than one line; anything but the estimate belongs on standard error")]
    Surplus,
}

impl Process {
    pub fn start(
        command: &str,
        variables: impl IntoIterator<Item = (&'static str, String)>,
        timeout: Duration,
        cancel: Cancel,
    ) -> io::Result<Process> {
        let mut shell = shell(command);
        let mut child =
            shell.envs(variables).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = (child.stdin.take(), child.stdout.take().expect("it is piped"));
        let watched =
            Arc::new(Mutex::new(Watched { child, asked: None, verdict: None, status: None }));
        let weak = Arc::downgrade(&watched);
        let process = Process { input, output: BufReader::new(output), watched };
        thread::Builder::new().spawn(move || watch(&weak, timeout, &cancel))?;
        Ok(process)
    }

    /// Sends a line, and returns the answer without its line ending.
    pub fn ask(&mut self, question: &str) -> Result<String, Fault> {
        locked(&self.watched).asked = Some(Instant::now());
        let is_sent =
            self.input.as_mut().is_some_and(|input| input.write_all(question.as_bytes()).is_ok());
        let mut line = Vec::new();
        let is_answered = is_sent
            && (&mut self.output).take(MAX_LINE_BYTES).read_until(b'\n', &mut line).is_ok()
            && !line.is_empty();
        let mut watched = locked(&self.watched);
        watched.asked = None;
        let text = String::from_utf8_lossy(&line).trim_end().to_owned();
        match watched.verdict.take() {
            Some(verdict) => Err(verdict),
            None if !is_answered => Err(watched.await_exit().map_or(Fault::Closed, Fault::Ended)),
            None if line.len() as u64 == MAX_LINE_BYTES => Err(Fault::Nonsense(text + "…")),
            // A second line would be taken for the next board's answer.
            None if !self.output.buffer().is_empty() => Err(Fault::Surplus),
            None => Ok(text),
        }
    }

    pub fn kill(&self) {
        locked(&self.watched).kill();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.input = None;
        let mut watched = locked(&self.watched);
        watched.await_exit();
        watched.kill();
    }
}

impl Watched {
    fn await_exit(&mut self) -> Option<ExitStatus> {
        let started = Instant::now();
        while self.status.is_none() && started.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
            self.status = self.child.try_wait().ok()?;
        }
        self.status
    }

    fn kill(&mut self) {
        // Once a child has been waited for, its id may be another process's.
        if self.status.is_none() {
            kill_with_descendants(&self.child);
            let _ = self.child.kill();
            self.status = self.child.wait().ok();
        }
    }
}

fn watch(watched: &Weak<Mutex<Watched>>, timeout: Duration, cancel: &Cancel) {
    while let Some(watched) = watched.upgrade() {
        thread::sleep(WATCH_INTERVAL);
        let mut watched = locked(&watched);
        watched.verdict = match watched.asked.map(|asked| asked.elapsed()) {
            Some(waited) if waited > timeout => Some(Fault::Stalled(timeout)),
            Some(waited) if waited > GRACE && cancel.is_triggered() => Some(Fault::Cancelled),
            _ => continue,
        };
        return watched.kill();
    }
}

/// In a process group of its own, the command can be killed whole, and Ctrl-C does not reach it.
#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(command).process_group(0);
    shell
}

#[cfg(unix)]
fn kill_with_descendants(child: &Child) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
}

#[cfg(not(unix))]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/S /C \"{command}\""));
    shell
}

#[cfg(not(unix))]
fn kill_with_descendants(child: &Child) {
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output();
}
