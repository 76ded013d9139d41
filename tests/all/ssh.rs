//! A turn played through a real `sshd` of the test's own, on a loopback port.
#![cfg(unix)]

use crate::{
    pty::Pty,
    seats::FORBIDDEN,
    support::{Club, Ran, SAVE},
};
use portable_pty::CommandBuilder;
use serde_json::{Value as Json, json};
use std::{
    io::{BufRead, BufReader},
    net::TcpListener,
    process::{Child, Command, Stdio},
};

const SSHD: &str = "/usr/sbin/sshd";
/// All that a shell or `authorized_keys` could trip over.
const AWKWARD: &str = r#"it's a "war" $HOME `id` \ ;%h.toml"#;

struct Server {
    club: Club,
    port: u16,
    sshd: Child,
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.sshd.kill().and_then(|()| self.sshd.wait());
    }
}

impl Server {
    fn start(club: Club) -> Self {
        for key in ["host", "organizer", "red", "blue", "spectator"] {
            assert!(
                Command::new("ssh-keygen")
                    .args(["-q", "-t", "ed25519", "-N", "", "-f"])
                    .arg(club.path(key))
                    .status()
                    .unwrap()
                    .success()
            );
        }
        let invite = |seat: &str| {
            club.call(&["invite", AWKWARD, seat, "--key", &format!("{seat}.pub")].map(String::from), "").out
        };
        club.write("authorized_keys", club.read("organizer.pub") + &["red", "blue", "spectator"].map(invite).concat());
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let folder = club.0.path().display();
        club.write("known_hosts", format!("[127.0.0.1]:{port} {}", club.read("host.pub")));
        club.write(
            "sshd_config",
            format!(
                "ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nAuthorizedKeysFile {folder}/authorized_keys\n\
                 PidFile none\nStrictModes no\nUsePAM no\nAuthenticationMethods publickey\nSubsystem sftp internal-sftp\n"
            ),
        );
        let mut sshd = Command::new(SSHD)
            .args(["-D", "-e", "-f"])
            .arg(club.path("sshd_config"))
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut log = BufReader::new(sshd.stderr.take().unwrap()).lines().map_while(Result::ok);
        let server = Self { club, port, sshd };
        assert!(log.by_ref().inspect(|line| eprintln!("{line}")).any(|line| line.contains("Server listening")));
        std::thread::spawn(move || log.count());
        server
    }

    fn arguments(&self, key: &str, options: &[&str]) -> Vec<String> {
        let folder = self.club.0.path().display();
        let line = format!(
            "-F none -i {folder}/{key} -p {} -o IdentitiesOnly=yes -o IdentityAgent=none -o BatchMode=yes -o LogLevel=ERROR \
             -o UserKnownHostsFile={folder}/known_hosts {} 127.0.0.1",
            self.port,
            options.join(" ")
        );
        line.split_whitespace().map(String::from).collect()
    }

    fn ssh(&self, key: &str, options: &[&str], command: &str, input: &str) -> Ran {
        let arguments = self.arguments(key, options).into_iter().chain((!command.is_empty()).then(|| command.into()));
        Ran::from(assert_cmd::Command::new("ssh").args(arguments).write_stdin(input).output().unwrap())
    }

    fn ok(&self, key: &str, command: &str, input: &str) -> String {
        let ran = self.ssh(key, &[], command, input);
        assert_eq!(ran.status, 0, "{command}: {}", ran.err);
        ran.out
    }

    /// The organizer has an ordinary login.
    fn organizers(&self, task: &str, words: &str) -> String {
        let save = self.club.path(AWKWARD);
        shlex::try_join(
            ["env", "WARTABLE_CONFIG=", env!("CARGO_BIN_EXE_wartable"), task, save.to_str().unwrap()]
                .into_iter()
                .filter(|word| !word.is_empty()),
        )
        .unwrap()
            + " "
            + words
    }

    fn dashboard(&self, key: &str, command: Option<String>) -> Pty {
        let mut ssh = CommandBuilder::new("ssh");
        ssh.args(self.arguments(key, if command.is_some() { &["-t"] } else { &[] }).into_iter().chain(command));
        let mut pty = Pty::start(ssh, 80, 24);
        pty.wait_for("q quit");
        pty
    }
}

fn play(pty: &mut Pty, keys: &str, text: &str) {
    pty.send(keys);
    pty.wait_for(text);
}

#[test]
#[ignore = "needs OpenSSH's sshd; `.ci/run` installs it and runs this"]
fn two_generals_and_an_organizer_play_a_turn_over_ssh() {
    let club = Club::with_skirmish();
    std::fs::rename(club.path(SAVE), club.path(AWKWARD)).unwrap();
    let server = Server::start(club);
    server.ok("organizer", &server.organizers("seal", ""), "");
    let mut organizer = server.dashboard("organizer", Some(server.organizers("", "")));

    server.ok("red", "order", "Hello,\nbanner 1 digs in.\nCheers\n");
    let mut blue = server.dashboard("blue", None);
    play(&mut blue, "", "R1 (secret)");
    play(&mut blue, "mc3\r", "B1 is ordered: move C3");
    play(&mut blue, "n", "Blue is ready");
    play(&mut organizer, "", "ready: B");
    play(&mut organizer, "", "B1 (secret)");
    let seen = |key| serde_json::from_str::<Json>(&server.ok(key, "show --json", "")).unwrap();
    assert_eq!((&seen("red")["orders"], &seen("spectator")["orders"]), (&json!({ "red-1": "fortify" }), &json!({})));
    assert!(server.ok("red", "report", "").contains("fortify"));

    let before = server.club.read(AWKWARD);
    for asked in FORBIDDEN.into_iter().chain(["scp -f campaign.toml", ""]) {
        let ran = server.ssh("red", &[], asked, "");
        assert_eq!((ran.status, ran.out.as_str()), (1, ""), "{asked}: {}", ran.err);
    }
    assert_eq!(server.ssh("red", &["-s"], "sftp", "").status, 1);
    let tunnel = server.ssh("red", &["-W", &format!("127.0.0.1:{}", server.port)], "", "");
    assert!(tunnel.status != 0 && tunnel.out.is_empty(), "{}", tunnel.out);
    assert_eq!(server.club.read(AWKWARD), before);

    play(&mut organizer, "n\rn\r", "Battle in C3");
    play(&mut blue, "", "[Battles]");
    play(&mut blue, "w\x1b[B\r", "Blue proposes");
    let mut red = server.dashboard("red", None);
    play(&mut red, "Y\r", "B1 won");
    // The connection drops, and takes nothing with it.
    red.child.kill().unwrap();
    assert_eq!(server.ssh("organizer", &[], &server.organizers("step", "--to orders"), "").status, 3);
    server.ok("red", "answer retreat/red-1 B3", "");
    server.ok("organizer", &server.organizers("step", "--to orders"), "");
    play(&mut organizer, "", "Turn 2/30");
    assert_eq!(seen("spectator")["sections"]["C3"]["owner"], "blue");

    server.ok("organizer", &server.organizers("revoke", "blue"), "");
    assert_eq!(blue.finish(), 1);
    assert!(server.ssh("blue", &[], "show", "").err.contains("revoked"));
    organizer.send("q");
    assert_eq!(organizer.finish(), 0);
}
