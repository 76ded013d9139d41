//! A webhook's address, which lets anyone post in the club's channel. It has no `Debug` or `Display`, and no error
//! quotes it.

use crate::save::{self, Error, Readers, SaveFile};
use std::{
    fs,
    net::SocketAddr,
    path::{Path, PathBuf},
};

const HOSTS: [&str; 4] = ["discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com"];

pub struct Webhook {
    origin: String,
    /// Its id and its token.
    secret: String,
    thread: Option<String>,
    /// Where it is kept.
    pub(super) path: PathBuf,
}

pub(super) fn is_number(text: &str) -> bool {
    (1..=20).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Hidden, so that it does not go along when a save and its picture are copied by their name.
fn path_for(file: &SaveFile) -> Result<PathBuf, Error> {
    let save = fs::canonicalize(file.path()).map_err(Error::io("read", file.path()))?;
    Ok(save.with_file_name(format!(".{}.webhook", save.file_name().unwrap_or_default().to_string_lossy())))
}

impl Webhook {
    /// The campaign's own. One that another campaign left under the same file name is not.
    pub fn of(file: &SaveFile) -> Result<Option<Self>, Error> {
        let path = path_for(file)?;
        if !path.exists() {
            return Ok(None);
        }
        let kept = save::read_source(&path)?.text;
        let damaged = || Error::Other(format!("{} is damaged; `wartable webhook --set` replaces it", path.display()));
        let (mark, address) = kept.split_once('\n').ok_or_else(damaged)?;
        let webhook = Self::read(address, &path).ok_or_else(damaged)?;
        Ok((mark.trim() == file.campaign().mark()).then_some(webhook))
    }

    pub fn set(file: &SaveFile, address: &str, thread: Option<String>) -> Result<(), Error> {
        let mut webhook = Self::read(address, &path_for(file)?).ok_or_else(|| {
            let shape = "it begins with https://discord.com/api/webhooks/";
            Error::Other(format!("that is not a Discord webhook's address; {shape}"))
        })?;
        if thread.as_ref().is_some_and(|thread| !is_number(thread)) {
            return Err(Error::Other("a thread's id is a number; Discord shows it under Copy Thread ID".into()));
        }
        webhook.thread = thread.or(webhook.thread);
        let kept = format!("{}\n{}\n", file.campaign().mark(), webhook.url());
        save::write_file(&webhook.path, kept.as_bytes(), Readers::Owner)
    }

    pub fn remove(file: &SaveFile) -> Result<(), Error> {
        let path = path_for(file)?;
        if path.exists() { fs::remove_file(&path).map_err(Error::io("remove", &path)) } else { Ok(()) }
    }

    fn read(address: &str, path: &Path) -> Option<Self> {
        let address = address.trim().trim_matches(['<', '>', '"', '\'']);
        let (address, query) = address.split_once('?').unwrap_or((address, ""));
        let (origin, route) = address.split_once("/api/")?;
        let origin = match origin.split_once("://")? {
            ("https", host) if HOSTS.contains(&host) => "https://discord.com".into(),
            ("http", host) => format!("http://{}", host.parse().ok().filter(|at: &SocketAddr| at.ip().is_loopback())?),
            _ => return None,
        };
        let (version, secret) = route.trim_end_matches('/').split_once("webhooks/")?;
        let (id, token) = secret.split_once('/')?;
        let thread = query.split('&').find_map(|pair| pair.strip_prefix("thread_id="));
        let is_token = !token.is_empty() && token.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let is_version = version.is_empty() || is_number(version.strip_prefix('v')?.strip_suffix('/')?);
        let is_sound = is_version && is_number(id) && is_token && thread.is_none_or(is_number);
        is_sound.then(|| Self { origin, secret: secret.into(), thread: thread.map(String::from), path: path.into() })
    }

    pub(super) fn is_loopback(&self) -> bool {
        self.origin.starts_with("http:")
    }

    /// Without `wait`, Discord does not say whether it kept a message.
    pub(super) fn url(&self) -> String {
        let thread = self.thread.as_ref().map(|thread| format!("&thread_id={thread}")).unwrap_or_default();
        format!("{}/api/v10/webhooks/{}?wait=true{thread}", self.origin, self.secret)
    }
}
