//! A stand-in for Discord on the loopback interface.

use serde_json::Value as Json;
use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    sync::mpsc::{self, Receiver, Sender},
    thread,
};

pub const TOKEN: &str = "t0ken-of_the-club";
pub const KEPT: (&str, &str) = ("200 OK", r#"{"id": "1"}"#);

pub struct Request {
    /// In lower case.
    pub head: String,
    pub body: String,
}

impl Request {
    pub fn payload(&self) -> Json {
        serde_json::from_str(self.body.lines().find(|line| line.starts_with('{')).unwrap()).unwrap()
    }
}

pub struct Mock {
    pub address: String,
    requests: Receiver<Request>,
    answers: Sender<(String, String)>,
}

impl Mock {
    /// A request waits until there is an answer for it.
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}/api/webhooks/42/{TOKEN}", listener.local_addr().unwrap());
        let (seen, requests) = mpsc::channel();
        let (answers, waiting) = mpsc::channel::<(String, String)>();
        thread::spawn(move || {
            for stream in listener.incoming() {
                let mut stream = BufReader::new(stream.unwrap());
                let mut head = String::new();
                while stream.read_line(&mut head).unwrap() > 2 {}
                let head = head.to_lowercase();
                let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
                let mut body = vec![0; length.parse().unwrap()];
                stream.read_exact(&mut body).unwrap();
                seen.send(Request { head, body: String::from_utf8_lossy(&body).into() }).unwrap();
                let Ok((status, text)) = waiting.recv() else { return };
                let length = text.len();
                let answer =
                    format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{text}");
                stream.get_mut().write_all(answer.as_bytes()).unwrap();
            }
        });
        Self { address, requests, answers }
    }

    pub fn answer(&self, answers: &[(&str, &str)]) {
        answers.iter().for_each(|&(status, text)| self.answers.send((status.into(), text.into())).unwrap());
    }

    pub fn taken(&self) -> Vec<Request> {
        self.requests.try_iter().collect()
    }
}
