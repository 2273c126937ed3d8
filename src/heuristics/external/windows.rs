//! A command's pipes and its processes, on Windows. `unix.rs` documents the same items.
//! A browser gets this too, and there no command starts.

use std::io::{self, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;

use super::fault::Fault;
use super::timer::Timer;

pub(super) fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    #[cfg(not(windows))]
    shell.arg(command);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/S /C \"{command}\""));
    shell
}

/// These pipes cannot be waited for with a timeout, so each has a thread that blocks on it.
pub(super) struct Pipes {
    to_write: Option<Sender<Vec<u8>>>,
    arrived: Receiver<u8>,
}

impl Pipes {
    pub fn new(mut input: ChildStdin, output: ChildStdout) -> io::Result<Pipes> {
        let (to_write, questions) = mpsc::channel::<Vec<u8>>();
        let (sender, arrived) = mpsc::sync_channel(4096);
        let mut bytes = io::BufReader::new(output).bytes().map_while(Result::ok);
        thread::Builder::new()
            .spawn(move || questions.iter().try_for_each(|line| input.write_all(&line)))?;
        thread::Builder::new().spawn(move || bytes.try_for_each(|byte| sender.send(byte)))?;
        Ok(Pipes { to_write: Some(to_write), arrived })
    }

    pub fn write(&mut self, bytes: &[u8], _: &mut Timer<'_>) -> Result<bool, Fault> {
        Ok(self.to_write.as_ref().is_some_and(|sender| sender.send(bytes.to_vec()).is_ok()))
    }

    pub fn read(&mut self, buffer: &mut [u8], timer: &mut Timer<'_>) -> Result<usize, Fault> {
        let first = timer.wait(|slice| match self.arrived.recv_timeout(slice) {
            Err(RecvTimeoutError::Timeout) => None,
            byte_or_end => Some(byte_or_end.ok()),
        })?;
        let bytes = first.into_iter().chain(self.arrived.try_iter());
        Ok(buffer.iter_mut().zip(bytes).map(|(place, byte)| *place = byte).count())
    }

    pub fn close_input(&mut self) {
        self.to_write = None;
    }
}

/// Ends a command with all that it started, when this is dropped.
pub(super) struct Guard(u32);

impl Guard {
    pub fn new(command: &Child) -> io::Result<Guard> {
        Ok(Guard(command.id()))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &self.0.to_string()]).output();
    }
}
