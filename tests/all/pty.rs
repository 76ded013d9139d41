//! A program in a real pseudo-terminal, with its screen. The benchmark uses this too.

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::{
    io::{Read, Write},
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

/// Only ever reached by a failing test.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Pty {
    pub child: Box<dyn Child + Send + Sync>,
    pub parser: vt100::Parser,
    pub master: Box<dyn MasterPty + Send>,
    output: Receiver<Vec<u8>>,
    keys: Box<dyn Write + Send>,
}

impl Pty {
    pub fn start(mut command: CommandBuilder, cols: u16, rows: u16) -> Self {
        command.env("LC_ALL", "C.UTF-8");
        command.env("WARTABLE_CONFIG", "");
        command.env_remove("COLORFGBG");
        command.env("TERM", "xterm-256color");
        let pair = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        let (child, keys) = (pair.slave.spawn_command(command).unwrap(), pair.master.take_writer().unwrap());
        Self {
            child,
            parser: vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
            master: pair.master,
            output,
            keys,
        }
    }

    pub fn send(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    /// As a slow link delivers them.
    pub fn trickle(&mut self, text: &str) {
        for byte in text.bytes() {
            self.keys.write_all(&[byte]).unwrap();
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Takes in the next output, and returns its length: 0 if none came in time or the program has ended.
    pub fn read(&mut self, patience: Duration) -> usize {
        self.output.recv_timeout(patience).inspect(|bytes| self.parser.process(bytes)).map_or(0, |bytes| bytes.len())
    }

    pub fn wait_for(&mut self, text: &str) {
        while !self.parser.screen().contents().contains(text) {
            assert!(self.read(PATIENCE) > 0, "no {text:?} in\n{}", self.parser.screen().contents());
        }
    }

    /// Reads to the program's end, and returns its exit status.
    pub fn finish(&mut self) -> u32 {
        while self.read(PATIENCE) > 0 {}
        self.child.wait().unwrap().exit_code()
    }
}
