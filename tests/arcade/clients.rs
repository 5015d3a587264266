//! Other people's programs. `.ci/run` installs them and runs these tests.

use std::path::Path;
use std::process::{Command, Stdio};

use nix::sys::signal::Signal;
use russh::keys::ssh_key::LineEnding;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::support::{Arcade, Connection, PATIENCE, Screen, duel, eventually, finish, key_of, run};
use crate::tournaments::create;

const NEEDS: &str = "Debian's openssh-client, dropbear-bin, putty-tools, haproxy, systemd, strace and python3-paramiko";

fn shell(arcade: &Arcade, line: &str) -> Command {
    let mut command = Command::new("sh");
    let home = arcade.home.path();
    command.args(["-c", line]).current_dir(home).env("HOME", home).env("TERM", "xterm").env_remove("SSH_AUTH_SOCK");
    command
}

fn project_file(name: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name).display().to_string()
}

/// The command line of each client, up to the remote command, as ann with her key.
fn clients(arcade: &Arcade) -> [String; 3] {
    std::fs::write(arcade.home.path().join("key"), key_of("ann").to_openssh(LineEnding::LF).unwrap()).unwrap();
    let converted = run(
        &mut shell(arcade, "chmod 600 key && dropbearconvert openssh dropbear key key.db && puttygen key -o key.ppk"),
        "",
    );
    assert_eq!(converted.status, 0, "this needs {NEEDS}: {converted:?}");
    let port = arcade.address.port();
    [
        format!(
            "ssh -F /dev/null -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -i key -p {port} PTY \
             ann@127.0.0.1"
        ),
        format!("dbclient -y -y -i key.db -p {port} PTY ann@127.0.0.1"),
        format!("plink -batch -hostkey {} -i key.ppk -P {port} PTY ann@127.0.0.1", arcade.greeted("Host key")),
    ]
}

#[tokio::test]
#[ignore = "needs other SSH clients"]
async fn each_client_plays_a_match_on_the_full_screen_and_in_line_mode() {
    let arcade = Arcade::start("");
    arcade.ssh("ann", "name ann").await.ok();
    for client in clients(&arcade) {
        let script = run(
            &mut shell(&arcade, &format!("{} play boat-race --with kit", client.replace("PTY", "-T"))),
            &"roll\n".repeat(300),
        );
        assert!(script.ok().contains("wins."), "{client}");

        let mut bo = arcade.line("bo", "play boat-race").await;
        bo.until("waiting").await;
        // `script` gives the client a terminal of its own.
        let line =
            format!("script -qec 'stty cols 80 rows 24; {} play boat-race' /dev/null", client.replace("PTY", "-t"));
        let mut child = tokio::process::Command::from(shell(&arcade, &line));
        let mut child = child.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
        let mut keys = child.stdin.take().unwrap();
        let mut output = child.stdout.take().unwrap();
        let ann = async {
            let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
            let mut block = [0; 8192];
            let mut has_quit = false;
            while let length @ 1.. = output.read(&mut block).await.unwrap() {
                terminal.process(&block[..length]);
                let text = terminal.screen().contents();
                if text.contains("check the dice") && !has_quit {
                    // Only once: another could come after the client has given the terminal back, and would interrupt it.
                    keys.write_all(b"\x03").await.unwrap();
                    has_quit = true;
                } else if text.contains("Your turn") {
                    keys.write_all(b" ").await.unwrap();
                }
            }
            terminal
        };
        let both = async { tokio::join!(ann, bo.finish()) };
        let (terminal, end) = tokio::time::timeout(PATIENCE, both).await.expect(&client);
        assert_eq!(end["reason"], "finished");
        let left = terminal.screen().contents();
        assert!(!terminal.screen().alternate_screen() && left.contains("Thanks for playing"), "{client}\n{left}");
        assert!(child.wait().await.unwrap().success(), "{client}");
    }
}

#[tokio::test]
#[ignore = "needs OpenSSH"]
async fn openssh_without_a_key_is_a_guest_and_prints_why_it_is_refused() {
    let arcade = Arcade::start("");
    let keyless = clients(&arcade)[0].replace("PTY", "-o PubkeyAuthentication=no") + " whoami";
    assert_eq!(run(&mut shell(&arcade, &keyless), "").ok(), "You are ann, a guest.\n");
    arcade.admin("ban 127.0.0.1 --reason testing").ok();
    run(&mut shell(&arcade, &keyless), "").fails(255, "You are banned from this arcade: testing");
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_certificate_that_cannot_be_read_is_a_guests_at_the_second_try_and_is_told_why() {
    let arcade = Arcade::start("");
    let ssh = clients(&arcade)[0].replace("PTY", "-o CertificateFile=key-cert.pub") + " whoami";
    let certify =
        r#"ssh-keygen -y -f key > key.pub && ssh-keygen -s key -I "$(printf 'Ren\351')" -n ann key.pub 2> log"#;
    run(&mut shell(&arcade, certify), "").ok();
    assert_eq!(run(&mut shell(&arcade, &ssh), "").status, 255);
    let second = run(&mut shell(&arcade, &ssh), "");
    assert!(second.out.contains("a guest") && second.err.contains("could not be read"), "{second:?}");
}

#[tokio::test]
#[ignore = "needs OpenSSH and GNU screen"]
async fn gnu_screen_shows_the_pictures_and_passes_on_no_command_from_a_name() {
    let arcade = Arcade::start("");
    arcade.ssh("ann", "name ann").await.ok();
    arcade.ssh("bo", "name ěc").await.ok();
    let ssh = clients(&arcade)[0].replace("PTY", "-t -o SendEnv=COLORTERM");
    // Debian's own settings pass the title on like this.
    let settings = "hardstatus on\nhardstatus string %h\ntermcapinfo xterm* hs:ts=\\E]0;:fs=\\007:ds=\\E]0;\\007\n";
    std::fs::write(arcade.home.path().join("screenrc"), settings).unwrap();
    let line = format!("exec script -qec 'stty cols 80 rows 24; exec screen -U -c screenrc {ssh}' /dev/null");
    let mut command = tokio::process::Command::from(shell(&arcade, &line));
    command.envs([("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LANG", "C.UTF-8")]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    let mut output = child.stdout.take().unwrap();
    let mut terminal = Screen::terminal_of(80, 24);
    let mut bytes = Vec::new();
    let mut see = async |text: &str| {
        while !terminal.screen().contents().contains(text) {
            let known = bytes.len();
            let length = tokio::time::timeout(PATIENCE, output.read_buf(&mut bytes)).await.expect(text).unwrap();
            assert!(length > 0, "{}", terminal.screen().contents());
            terminal.process(&bytes[known..]);
        }
    };
    see("q quit").await;
    let _bo = arcade.line("bo", "challenge ann boat-race").await;
    see("ěc challenges").await;
    child.stdin.as_mut().unwrap().write_all(b"y").await.unwrap();
    see("esc menu").await;
    child.stdin.as_mut().unwrap().write_all(b"\x03").await.unwrap();
    see("screen is terminating").await;
    let sent = String::from_utf8_lossy(&bytes);
    assert!(sent.contains("\x1b]9;Arcade: ec challenges") && !sent.contains("\x1bc"), "{sent:?}");
    assert!(sent.contains("\x1b[48;5;25m"), "the river is blue: {sent:?}");
}

#[tokio::test]
#[ignore = "needs OpenSSH and Python"]
async fn the_example_player_finishes_every_game() {
    let arcade = Arcade::start("");
    let example = std::fs::read_to_string(project_file("docs/example_player.py")).unwrap();
    assert!(std::fs::read_to_string(project_file("docs/bots.md")).unwrap().contains(&example));
    for game in ["boat-race oars", "memory", "dungeon"] {
        let ssh = clients(&arcade)[0].replace("PTY", "");
        let line = format!("python3 {} {ssh} play {game} --bot", project_file("docs/example_player.py"));
        assert!(run(&mut shell(&arcade, &line), "").ok().contains("finished"));
    }
}

#[tokio::test]
#[ignore = "needs OpenSSH and Python"]
async fn the_example_player_plays_a_whole_league_through_a_restart() {
    let mut arcade = Arcade::start("--movable-clock");
    arcade.ssh("ann", "program --yes").await.ok();
    let id = create(&arcade, "boat-race oars --league --programs --with-bots --games 20 --in 1h");
    let ssh = clients(&arcade)[0].replace("PTY", "");
    let line = format!("exec python3 {} {ssh} enter {id}", project_file("docs/example_player.py"));
    let mut command = tokio::process::Command::from(shell(&arcade, &line));
    let mut player = command.stdout(Stdio::null()).stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap();
    eventually("it has entered", async || arcade.query("SELECT count(*) FROM entrants")).await;
    arcade.admin("skip-time 1h --wall-only").ok();
    eventually("it has played", async || arcade.query("SELECT count(*) > 2 FROM seats WHERE player_id")).await;
    arcade.stop(Signal::SIGKILL).await;
    arcade.boot_with(arcade.command(&format!("serve --listen {} --movable-clock", arcade.address)));
    arcade.admin("skip-time 1h --wall-only").ok();
    assert!(tokio::time::timeout(PATIENCE, player.wait()).await.unwrap().unwrap().success());
    let played = arcade.admin(&format!("tournament matches {id} --json")).json();
    assert_eq!(played["matches"].as_array().unwrap().iter().filter(|each| each["reason"] == "finished").count(), 120);
}

#[tokio::test]
#[ignore = "needs HAProxy"]
async fn a_match_goes_through_haproxy_with_the_example_settings() {
    let mut arcade = Arcade::start("--trusted-proxies 127.0.0.1");
    let front = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let example = std::fs::read_to_string(project_file("deploy/haproxy.cfg")).unwrap();
    let settings =
        example.replace("127.0.0.1:2222", &arcade.address.to_string()).replace(":::22 v4v6", &front.to_string());
    std::fs::write(arcade.home.path().join("haproxy.cfg"), settings).unwrap();
    let mut haproxy =
        tokio::process::Command::from(shell(&arcade, "PATH=$PATH:/usr/sbin exec haproxy -db -n 100 -f haproxy.cfg"));
    let _haproxy = haproxy.kill_on_drop(true).spawn().unwrap();
    arcade.address = front;
    eventually("HAProxy listens", async || std::net::TcpStream::connect(front).is_ok()).await;
    assert_eq!(finish(&mut duel(&arcade, ["ann", "bo"], "boat-race").await).await["reason"], "finished");
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 9], 0).into()).unwrap();
    let mut prompt = Connection::over(socket.connect(front).await.unwrap(), "cy").await.unwrap().open(None, "").await;
    prompt.read().await;
    assert!(arcade.admin("who").ok().contains("127.0.0.9"));
}

#[test]
#[ignore = "needs systemd-analyze"]
fn the_systemd_unit_is_valid_and_hardened() {
    let arcade = Arcade::new("");
    let unit = std::fs::read_to_string(project_file("deploy/arcade.service")).unwrap();
    std::fs::write(
        arcade.home.path().join("arcade.service"),
        unit.replace("/usr/local/bin/arcade", env!("CARGO_BIN_EXE_arcade")),
    )
    .unwrap();
    run(&mut shell(&arcade, "systemd-analyze verify ./arcade.service"), "").ok();
    run(&mut shell(&arcade, "systemd-analyze security --offline=true --threshold=20 ./arcade.service"), "").ok();
}

#[test]
#[ignore = "needs OpenSSH"]
fn openssh_can_use_ecdh_and_still_meets_one_host_key() {
    let arcade = Arcade::start("");
    let ssh = clients(&arcade)[0].replace("PTY", "-o KexAlgorithms=ecdh-sha2-nistp256");
    assert!(run(&mut shell(&arcade, &format!("{ssh} whoami")), "").ok().contains("You are ann"));
    let other_key = ssh.replacen("ssh ", "ssh -o HostKeyAlgorithms=-ssh-ed25519 ", 1);
    run(&mut shell(&arcade, &format!("{other_key} whoami")), "").fails(255, "Their offer: ssh-ed25519\r");
}

#[test]
#[ignore = "needs Paramiko"]
fn a_client_that_never_answers_a_ping_plays_a_whole_match() {
    let arcade = Arcade::start("");
    let line = format!("/usr/bin/python3 {} {}", project_file("tests/arcade/deaf_client.py"), arcade.address.port());
    assert_eq!(run(&mut shell(&arcade, &line), "").ok(), "finished\n");
}

#[tokio::test]
#[ignore = "needs strace"]
async fn the_directory_is_synced_after_a_host_key_a_backup_and_a_restore() {
    let mut arcade = Arcade::new("");
    let home = arcade.home.path().canonicalize().unwrap();
    let program = env!("CARGO_BIN_EXE_arcade");
    let traced = |arguments| format!("exec strace -D -f -y -A -o calls -e fsync,/^rename,/^link {program} {arguments}");
    let is_synced_after = |file: &str, folder: &Path| {
        let calls = std::fs::read_to_string(home.join("calls")).unwrap();
        let folder = format!("<{}>", folder.display());
        calls.rsplit_once(&format!("{file}\"")).is_some_and(|(_, afterwards)| afterwards.contains(&folder))
    };
    arcade.boot_with(shell(&arcade, &traced("serve --data-dir data --listen 127.0.0.1:0")));
    assert!(is_synced_after("data/host_ed25519", &home.join("data")));
    run(&mut shell(&arcade, &traced("backup saved.tar --data-dir data")), "").ok();
    assert!(is_synced_after("saved.tar", &home));
    run(&mut shell(&arcade, &traced("restore saved.tar --data-dir copy")), "").ok();
    assert!(is_synced_after("copy/host_ed25519", &home.join("copy")));
}

#[tokio::test]
#[ignore = "needs strace"]
async fn a_result_is_not_announced_until_its_sync_has_passed() {
    let mut arcade = Arcade::new("");
    let failing = "strace -D -f -I 1 -o /dev/null -e trace=fdatasync -e inject=fdatasync:error=EIO";
    let serve = "serve --data-dir data --listen 127.0.0.1:0 --metrics-listen 127.0.0.1:0";
    arcade.boot_with(shell(&arcade, &format!("exec {failing} {} {serve}", env!("CARGO_BIN_EXE_arcade"))));
    let mut pair = duel(&arcade, ["ann", "bo"], "boat-race").await;
    let has_ended = std::cell::Cell::new(false);
    let play = async {
        finish(&mut pair).await;
        has_ended.set(true);
    };
    let mend = async {
        eventually("the store is failing", async || arcade.http("/healthz").starts_with("HTTP/1.1 503")).await;
        assert!(arcade.error("cy", "play memory --solo").await.contains("does not sync"));
        assert!(!has_ended.get() && arcade.top_score().is_empty());
        let status = std::fs::read_to_string(format!("/proc/{}/status", arcade.pid())).unwrap();
        let tracer = status.lines().find_map(|line| line.strip_prefix("TracerPid:")).unwrap().trim().parse().unwrap();
        assert!(tracer > 0);
        nix::sys::signal::kill(nix::unistd::Pid::from_raw(tracer), nix::sys::signal::SIGTERM).unwrap();
    };
    tokio::join!(play, mend);
    assert!(arcade.http("/healthz").starts_with("HTTP/1.1 200") && !arcade.top_score().is_empty());
}
