//! One message to Discord. Errors are in our own words, since the client's or the server's might hold the address.

use super::{File, Webhook};
use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};
use std::{io::ErrorKind, sync::Arc, thread, time::Duration};
use ureq::{Agent, Timeout, tls::TlsConfig};

pub const LARGEST_FILE: usize = 10 << 20;
const USER_AGENT: &str = concat!("DiscordBot (wartable, ", env!("CARGO_PKG_VERSION"), ")");
const TO_CONNECT: Duration = Duration::from_secs(10);
const TO_ANSWER: Duration = Duration::from_secs(30);
const IN_ALL: Duration = Duration::from_secs(180);
/// In seconds.
const LONGEST_WAIT: f64 = 30.0;
const MOST_TRIES: usize = 4;
const LONGEST_ANSWER: u64 = 1 << 20;
/// Discord's code for a message to a forum channel that names no thread.
const NEEDS_THREAD: u64 = 220_001;
const UNSURE: &str = "so that message may have arrived; look in the channel";

#[derive(Default)]
pub struct Message {
    pub text: String,
    pub files: Vec<File>,
    /// The ids of the only users whom it may mention.
    pub mentions: Vec<String>,
}

impl Message {
    pub fn hash(&self) -> String {
        let mut hash = Sha256::new_with_prefix(&self.text);
        self.files.iter().for_each(|file| hash.update(&file.bytes));
        hex::encode(hash.finalize())
    }

    /// With its content type.
    fn body(&self) -> (String, Vec<u8>) {
        let attachments = self.files.iter().enumerate().map(|(id, file)| json!({ "id": id, "filename": file.name }));
        let payload = json!({
            "content": self.text,
            "allowed_mentions": { "parse": [], "users": self.mentions },
            "attachments": Vec::from_iter(attachments),
        });
        if self.files.is_empty() {
            return ("application/json".into(), payload.to_string().into());
        }
        // No content holds its own hash.
        let boundary = self.hash();
        let mut body = Vec::new();
        let mut part = |name: String, kind: &str, bytes: &[u8]| {
            let head =
                format!("--{boundary}\r\nContent-Disposition: form-data; {name}\r\nContent-Type: {kind}\r\n\r\n");
            body.extend([head.as_bytes(), bytes, b"\r\n"].concat());
        };
        part("name=\"payload_json\"".into(), "application/json", payload.to_string().as_bytes());
        for (id, file) in self.files.iter().enumerate() {
            let kind = if file.name.ends_with(".png") { "image/png" } else { "text/html; charset=utf-8" };
            part(format!("name=\"files[{id}]\"; filename=\"{}\"", file.name), kind, &file.bytes);
        }
        body.extend(format!("--{boundary}--\r\n").bytes());
        (format!("multipart/form-data; boundary={boundary}"), body)
    }
}

pub struct Client {
    agent: Agent,
    url: String,
}

impl Client {
    pub fn new(webhook: &Webhook) -> Self {
        #[allow(
            deprecated,
            reason = "ring lacks only a post-quantum key exchange, which a public report does not need"
        )]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build())
            .user_agent(USER_AGENT)
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_resolve(Some(TO_CONNECT))
            .timeout_connect(Some(TO_CONNECT))
            .timeout_recv_response(Some(TO_ANSWER))
            .timeout_global(Some(IN_ALL));
        let config = if webhook.is_loopback() { config.proxy(None) } else { config.https_only(true) };
        Self { agent: config.build().new_agent(), url: webhook.url() }
    }

    /// Tries again only when Discord asks for that, so that nothing is posted twice.
    pub fn send(&self, message: &Message) -> Result<(), String> {
        let (kind, body) = message.body();
        for _ in 0..MOST_TRIES {
            let mut response = self.agent.post(&self.url).content_type(&kind).send(&body[..]).map_err(unreached)?;
            let answer = response.body_mut().with_config().limit(LONGEST_ANSWER).read_to_vec().unwrap_or_default();
            let answer: Json = serde_json::from_slice(&answer).unwrap_or_default();
            match response.status().as_u16() {
                200 if answer["id"].is_string() => return Ok(()),
                429 => {}
                status => return Err(refusal(status, answer["code"].as_u64())),
            }
            let in_header = || response.headers().get("retry-after")?.to_str().ok()?.parse().ok();
            match answer["retry_after"].as_f64().or_else(in_header) {
                Some(wait) if (0.0..=LONGEST_WAIT).contains(&wait) => thread::sleep(Duration::from_secs_f64(wait)),
                Some(wait) => return Err(format!("Discord asks for a pause of {:.0} seconds", wait.ceil())),
                None => break,
            }
        }
        Err("Discord asks for a pause".into())
    }
}

fn refusal(status: u16, code: Option<u64>) -> String {
    match status {
        _ if code == Some(NEEDS_THREAD) => "a forum needs a thread: use `wartable webhook --set --thread ID`".into(),
        401 | 403 | 404 => {
            "Discord does not accept this webhook; make another, and use `wartable webhook --set`".into()
        }
        413 => "the files are too large for Discord; --no-picture makes them smaller".into(),
        300..400 => "the answer pointed to another address, which is never followed".into(),
        400..500 => format!("Discord refused a message (status {status}, code {})", code.unwrap_or_default()),
        _ => format!("Discord did not confirm a message (status {status}), {UNSURE}"),
    }
}

fn unreached(error: ureq::Error) -> String {
    use ureq::Error::{ConnectProxyFailed, ConnectionFailed, HostNotFound, Io, Rustls, Tls};
    let unreachable = "Discord cannot be reached; check the network";
    match error {
        HostNotFound | ConnectionFailed | ConnectProxyFailed(_) => unreachable.into(),
        ureq::Error::Timeout(Timeout::Resolve | Timeout::Connect) => unreachable.into(),
        Io(error) if error.kind() == ErrorKind::ConnectionRefused => unreachable.into(),
        Tls(_) | Rustls(_) => "no secure connection to Discord could be made".into(),
        ureq::Error::Timeout(_) => format!("Discord did not answer in time, {UNSURE}"),
        Io(error) => format!("the network failed ({}), {UNSURE}", error.kind()),
        _ => format!("the answer could not be read, {UNSURE}"),
    }
}
