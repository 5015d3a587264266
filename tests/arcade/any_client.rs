//! Any script, and any client.

use std::sync::Arc;

use russh::keys::agent::AgentIdentity;
use russh::keys::ssh_key::certificate::Builder;
use russh::keys::{HashAlg, PrivateKeyWithHashAlg, PublicKey};

use crate::support::{Arcade, Connection, Line, Screen, finish, handshake, holdable, key_of, play_out};

#[tokio::test]
async fn names_and_chat_keep_what_their_spelling_needs() {
    let arcade = Arcade::start("");
    for (user, name) in [("burmese", "ကျော်"), ("bengali", "আমার"), ("persian", "علی\u{200c}رضا")]
    {
        assert_eq!(arcade.ssh(user, &format!("name {name} --json")).await.json()["name"], name);
        let mut screen = arcade.screen(user, "").await;
        let sent = String::from_utf8_lossy(&screen.see("q quit").await.bytes).replace(|each: char| each.is_ascii(), "");
        assert!(sent.contains(name), "{name}");
    }
    let mut pair = [arcade.line("ann", "").await, arcade.line("bo", "").await];
    pair[1].say("whoami").await;
    pair[1].next().await;
    pair[0].say("say \u{202e}علی\u{200c}رضا\u{2066}").await;
    assert_eq!(pair[1].until("chat").await["text"], "علی\u{200c}رضا");
}

#[tokio::test]
async fn the_first_screen_leads_to_ascii_which_is_then_remembered() {
    let arcade = Arcade::start("");
    let mut ann = arcade.screen("ann", "").await;
    let hint = ann.see("ctrl-c quit").await.text().lines().last().unwrap().to_owned();
    assert!(hint.is_ascii() && hint.contains("tab plain ASCII"), "{hint}");
    ann.channel.send("\t").await;
    ann.until(|text| text.is_ascii()).await.press("\r", "q quit").await.press("q", "Thanks").await.ended().await;
    assert!(arcade.screen("ann", "").await.see("q quit").await.bytes.is_ascii());
}

#[tokio::test]
async fn a_password_makes_a_guest_except_in_a_private_arcade_and_is_kept_nowhere() {
    let log_in = async |arcade: &Arcade| {
        let mut handle = handshake(arcade.socket().await, "Go").await.unwrap();
        let verdict = handle.authenticate_password("kit", "hunter2").await.unwrap();
        verdict.success().then(|| Connection(Arc::new(handle)))
    };
    let arcade = Arcade::start("--log-level trace");
    let mut kit = Line::new(log_in(&arcade).await.unwrap().open(None, "play memory --solo --json").await);
    assert!(kit.until("state").await["resume"].is_string());
    assert!(!arcade.has_on_disk("hunter2") && !arcade.log().contains("hunter2"));

    let mut private = Arcade::new("");
    private.write("arcade.toml", "authorized_keys = \"friends\"");
    private.write("friends", key_of("ann").public_key().to_openssh().unwrap());
    private.boot();
    assert!(log_in(&private).await.is_none());
}

#[tokio::test]
async fn a_certificate_is_known_by_its_key() {
    let arcade = Arcade::start("");
    arcade.ssh("ann", "name Annie").await.ok();
    let key = key_of("ann");
    let mut builder = Builder::new([7; 16], key.public_key().key_data().clone(), 0, 1 << 35).unwrap();
    builder.valid_principal("ann").unwrap();
    let certificate = builder.sign(&key_of("authority")).unwrap();
    let mut handle = handshake(arcade.socket().await, "OpenSSH_stand_in").await.unwrap();
    assert!(
        handle
            .authenticate_openssh_cert("ann", PrivateKeyWithHashAlg::new(Arc::new(key), None), certificate)
            .await
            .unwrap()
            .success()
    );
    let answer = Connection(Arc::new(handle)).open(None, "whoami --json").await.rest().await.json();
    assert_eq!(answer["name"], "Annie");
}

/// As the SSH protocol writes them: each after its length.
fn strings(strings: &[&[u8]]) -> Vec<u8> {
    strings.iter().flat_map(|string| [&(string.len() as u32).to_be_bytes(), *string].concat()).collect()
}

/// Its signatures have the form of WebAuthn's, and prove nothing.
struct Passkey;

impl russh::Signer for Passkey {
    type Error = russh::AgentAuthError;

    async fn auth_sign(
        &mut self,
        _: &AgentIdentity,
        _: Option<HashAlg>,
        request: Vec<u8>,
    ) -> Result<Vec<u8>, Self::Error> {
        let head = strings(&[b"webauthn-sk-ecdsa-sha2-nistp256@openssh.com", &strings(&[&[1; 32], &[1; 32]])]);
        let signature = [head, vec![1, 0, 0, 0, 0], strings(&[b"https://example.com", b"{}", b""])].concat();
        Ok([request, strings(&[&signature])].concat())
    }
}

#[tokio::test]
async fn a_key_that_signs_through_webauthn_is_a_guests_and_is_told_why() {
    let arcade = Arcade::start("");
    let try_key = async |application: &[u8]| {
        let point = [&[4][..], &[7; 64]].concat();
        let key = strings(&[b"sk-ecdsa-sha2-nistp256@openssh.com", b"nistp256", &point, application]);
        let mut handle = handshake(arcade.socket().await, "libssh").await.unwrap();
        handle.authenticate_none("ann").await.unwrap();
        let key = PublicKey::from_bytes(&key).unwrap();
        drop(handle.authenticate_publickey_with("ann", key, None, &mut Passkey).await);
        drop(handle.authenticate_password("ann", "").await);
        Connection(Arc::new(handle))
    };
    let ann = try_key(b"example.com").await;
    let answer = ann.open(None, "whoami --json").await.rest().await;
    assert!(answer.err.contains("WebAuthn") && answer.out.contains(r#""guest":true"#), "{answer:?}");
    Screen::new(ann.open(Some(("xterm", 80, 24)), "").await, 80, 24)
        .see("What is your name")
        .await
        .see("WebAuthn")
        .await;

    // This one looks like OpenSSH's until it signs, which ends its connection.
    try_key(b"ssh:").await;
    arcade.until_metric("connections", 1).await;
    let mut handle = handshake(arcade.socket().await, "libssh").await.unwrap();
    let verdict = handle.authenticate_none("ann").await.unwrap();
    assert!(!format!("{verdict:?}").contains("PublicKey"), "{verdict:?}");
}

#[tokio::test]
async fn a_client_that_answers_only_when_it_reads_may_think_for_as_long_as_its_clock_allows() {
    for (software, thought) in [("libssh2_1.11.0", "45s"), ("unheard_of", "25s")] {
        let arcade = Arcade::start("--movable-clock --turn-seconds 90");
        let (link, flow) = holdable(&arcade).await;
        let connection = Connection::log_in(handshake(link, software).await.unwrap(), "ann").await.unwrap();
        let mut ann = Line::new(connection.open(None, "play boat-race --json").await);
        ann.until("waiting").await;
        let bo = arcade.seated("bo", "play boat-race").await;
        ann.until("state").await;
        let mut pair = [ann, bo];
        play_out(&mut pair, 2).await;
        flow.send(false).unwrap();
        for span in ["7s", thought] {
            arcade.skip(span);
            pair[1].say("board").await;
            pair[1].until("state").await;
        }
        flow.send(true).unwrap();
        assert_eq!(finish(&mut pair).await["reason"], "finished", "{software}");
    }
}

#[tokio::test]
async fn on_the_linux_console_a_hole_has_a_light_rim_where_a_wall_is_black() {
    let arcade = crate::compatibility::revive("format-1", "--motion false", "");
    let mut ed = arcade.terminal("ed", "linux", "resume").await;
    let text = ed.see("esc menu").await.text();
    let place = |(row, line): (usize, &str)| Some((row, line[..line.find("()")?].chars().count()));
    let (row, column) = text.lines().enumerate().find_map(place).expect(&text);
    let rim = ed.terminal.screen().cell(row as u16, column as u16).unwrap();
    assert_eq!((rim.fgcolor(), rim.bold()), (vt100::Color::Idx(7), true));
}
