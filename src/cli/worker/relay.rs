//! The executor behind `fbound-cluster`: tasks go to that driver, which has workers do them.
//!
//! The driver gets `{"worker": [ARGUMENTS]}`, then requests, and `{"cancel": ID}` for those that no
//! longer matter. It sends `{"capacity": N}`, the workers' answers, and `{"id": ID, "lost": WHY}`.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::search::{Cancel, locked};
use crate::solver::distributed::{Executor, Reply, RunError, Task};
use serde_json::{Value, json};

use super::wire;
use crate::cli::exit::{Exit, Failure};
use crate::front::record;

const TICK: Duration = Duration::from_millis(50);
/// A task takes a thread here.
const MAX_CAPACITY: u64 = 4096;
const GONE: &str = "the cluster's driver has gone";

pub struct Relay {
    requests: Mutex<File>,
    inbox: Arc<Mutex<Inbox>>,
}

#[derive(Default)]
struct Inbox {
    capacity: usize,
    last_id: u64,
    waiting: HashMap<u64, Sender<Value>>,
    is_closed: bool,
}

impl Relay {
    /// Says how workers are to be started, and waits until the driver has some.
    pub fn open(requests: &Path, answers: &Path, worker: &[String]) -> Result<Relay, Failure> {
        let failure = |error| Failure::io("reach the cluster's driver", &error);
        let mut requests = File::options().write(true).open(requests).map_err(failure)?;
        let answers = BufReader::new(File::open(answers).map_err(failure)?);
        requests
            .write_all(record::json_line(json!({"worker": worker})).as_bytes())
            .map_err(failure)?;

        let mut messages = answers.lines().map_while(|line| line.ok()?.parse::<Value>().ok());
        let mut inbox = Inbox::default();
        while inbox.capacity == 0 {
            inbox.receive(messages.next().ok_or_else(|| Failure::new(Exit::Io, GONE))?);
        }
        let relay = Relay { requests: Mutex::new(requests), inbox: Arc::new(Mutex::new(inbox)) };
        let inbox = relay.inbox.clone();
        let listen = move || {
            messages.for_each(|message| locked(&inbox).receive(message));
            let mut inbox = locked(&inbox);
            inbox.is_closed = true;
            inbox.waiting.clear();
        };
        std::thread::Builder::new().spawn(listen).map_err(failure)?;
        Ok(relay)
    }

    fn send(&self, line: &str) -> Result<(), RunError> {
        locked(&self.requests).write_all(line.as_bytes()).map_err(|_| RunError::Lost(GONE.into()))
    }
}

impl Inbox {
    fn receive(&mut self, message: Value) {
        if let Some(capacity) = message["capacity"].as_u64() {
            self.capacity = capacity.clamp(1, MAX_CAPACITY) as usize;
        } else if let Some(asker) = message["id"].as_u64().and_then(|id| self.waiting.remove(&id)) {
            let _ = asker.send(message);
        }
    }
}

impl Executor for Relay {
    fn perform(&self, task: &Task, cancel: &Cancel) -> Result<Reply, RunError> {
        let (mut inbox, (asker, answer)) = (locked(&self.inbox), mpsc::channel());
        if inbox.is_closed {
            return Err(RunError::Lost(GONE.into()));
        }
        inbox.last_id += 1;
        let id = inbox.last_id;
        inbox.waiting.insert(id, asker);
        drop(inbox);
        self.send(&wire::write_request(id, task))?;
        let message = loop {
            match answer.recv_timeout(TICK) {
                Ok(message) => break message,
                Err(_) if cancel.is_triggered() => {
                    locked(&self.inbox).waiting.remove(&id);
                    let _ = self.send(&record::json_line(json!({"cancel": id})));
                    return Ok(Reply::cancelled());
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(RunError::Lost(GONE.into())),
            }
        };
        if let Some(why) = message["lost"].as_str() {
            return Err(RunError::Lost(format!("the cluster gave up on a task: {why}")));
        }
        wire::read_reply(message).map_err(|fault| RunError::Refused(format!("a worker {fault}")))
    }

    fn capacity(&self) -> usize {
        locked(&self.inbox).capacity
    }
}
