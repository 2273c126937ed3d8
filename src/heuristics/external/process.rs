//! A child process that answers each line with a line, and is ended if it does not.

use std::io;
use std::process::{Child, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::fault::Fault;
use super::platform::{Guard, Pipes, shell};
use super::timer::{GRACE, Timer};
use crate::search::Cancel;

const MAX_LINE_BYTES: usize = 200;

pub(super) struct Process {
    child: Child,
    /// `None` once the child is killed.
    guard: Option<Guard>,
    pipes: Pipes,
    timeout: Duration,
    cancel: Cancel,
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
        let guard = Guard::new(&child);
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let pipes = Pipes::new(input, output)?;
        let mut process = Process { child, guard: None, pipes, timeout, cancel };
        process.guard = Some(guard?);
        Ok(process)
    }

    /// Sends a line, and returns the answer without its line ending.
    pub fn ask(&mut self, question: &str) -> Result<String, Fault> {
        let timer = &mut Timer::new(self.timeout, &self.cancel);
        let (mut buffer, mut length) = ([0; MAX_LINE_BYTES], 0);
        let mut is_open = self.pipes.write(question.as_bytes(), timer)?;
        while is_open && length < MAX_LINE_BYTES && !buffer[..length].contains(&b'\n') {
            let count = self.pipes.read(&mut buffer[length..], timer)?;
            (length, is_open) = (length + count, count > 0);
        }
        let text = String::from_utf8_lossy(&buffer[..length]);
        match text.split_once('\n') {
            _ if length == 0 => Err(self.await_exit().map_or(Fault::Closed, Fault::Ended)),
            Some((line, "")) => Ok(line.trim_end().to_owned()),
            // A second line would be taken for the next board's answer.
            Some(_) => Err(Fault::Surplus),
            None if length == MAX_LINE_BYTES => Err(Fault::Nonsense(format!("{text}…"))),
            None => Ok(text.trim_end().to_owned()),
        }
    }

    pub fn kill(&mut self) {
        self.guard = None;
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            match self.child.try_wait().ok()? {
                None if started.elapsed() < GRACE => thread::sleep(Duration::from_millis(1)),
                status => return status,
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.pipes.close_input();
        self.await_exit();
        self.kill();
    }
}
