//! Whole pages as HTML. maud escapes all that is put into them, so a player's text stays text.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::json;

use super::assets::{self, ICON, SCREEN_SCRIPTS, STYLE, TEXT_SCRIPT};
use super::drawing::PREVIEW;
use super::hooks::WebHooks;
use super::page::{WebPage, poster_of};
use crate::fronts::line::MAX_LINE_BYTES;
use crate::fronts::shared::sentences;
use crate::session::Arcade;

/// It tells nothing of the arcade, so that a private one can use it too.
fn document(title: &str, head: Markup, body: Markup) -> String {
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="dark light";
                title { (title) }
                link rel="icon" href=(assets::path(ICON.0));
                style { (PreEscaped(STYLE)) }
                (head)
            }
            body { (body) }
        }
    };
    document.into_string()
}

/// What a chat app and a home screen read.
fn about(arcade: &Arcade, page: &WebPage) -> Markup {
    html! {
        meta name="arcade-address" content=[arcade.address.url("")];
        meta name="description" content=(page.description);
        meta property="og:site_name" content=(arcade.config().name.0);
        meta property="og:title" content=(page.title);
        meta property="og:description" content=(page.description);
        @if let Some(url) = page.picture.as_ref().and_then(|path| arcade.address.url(path)) {
            meta property="og:image" content=(url);
            meta property="og:image:width" content=(PREVIEW.width);
            meta property="og:image:height" content=(PREVIEW.height);
            meta name="twitter:card" content="summary_large_image";
        }
        link rel="manifest" href="/manifest.json" crossorigin="use-credentials";
        link rel="apple-touch-icon" href=(assets::path(ICON.0));
    }
}

fn head_for_playing(arcade: &Arcade, page: &WebPage) -> Markup {
    let [(first, _), imported @ ..] = SCREEN_SCRIPTS;
    html! {
        (about(arcade, page))
        script type="module" src=(assets::path(first)) {}
        @for (name, _) in imported {
            link rel="modulepreload" href=(assets::path(name));
        }
    }
}

/// What `screen.js` fills. It starts at once unless this is hidden.
fn screen(arcade: &Arcade, is_hidden: bool) -> Markup {
    html! {
        div #arcade hidden[is_hidden] data-version=(*assets::VERSION) data-name=(arcade.config().name.0) {
            div #stage {
                canvas #canvas role="img" aria-label="The arcade. A screen reader can use line mode, at /text." {}
                input #field hidden aria-label="Your text" placeholder="Type here" autocomplete="off" enterkeyhint="send";
                div #notice hidden {
                    p #message role="status" {}
                    button #return hidden { "Back to the arcade" }
                }
            }
            div #bar {
                div #buttons {}
                p #ssh { code { (arcade.address.ssh("", "")) } a href="/text" { "Line mode" } }
            }
            dialog #copy {
                p { "Copy this:" }
                textarea #copied readonly rows="5" aria-label="The text to copy" {}
                form method="dialog" { button { "Done" } }
            }
        }
    }
}

fn front_matter(arcade: &Arcade) -> WebPage {
    let house = arcade.house();
    let welcome = house.config.welcome.as_ref().map(|welcome| welcome.0.clone());
    WebPage {
        title: house.config.name.0.clone(),
        description: welcome.unwrap_or_else(|| sentences::pitch(house.offered)),
        picture: poster_of(house.offered.featured()),
        ..WebPage::default()
    }
}

pub fn full_screen(arcade: &Arcade) -> String {
    let page = front_matter(arcade);
    let body = html! {
        noscript { p { "Playing here needs JavaScript. In a terminal: " code { (arcade.address.ssh("", "")) } } }
        (screen(arcade, false))
    };
    document(&page.title, head_for_playing(arcade, &page), body)
}

pub fn line_mode(arcade: &Arcade) -> String {
    let page = front_matter(arcade);
    let head = html! {
        (about(arcade, &page))
        script type="module" src=(assets::path(TEXT_SCRIPT.0)) {}
    };
    let body = html! {
        main #lines {
            h1 { (page.title) ", in line mode" }
            noscript { p { "This needs JavaScript. In a terminal: " code { (arcade.address.ssh("-T ", "")) } } }
            div #log role="log" aria-live="polite" aria-label="What the arcade says" tabindex="0" {}
            form #prompt {
                label for="line" { "Command" }
                input #line autofocus autocomplete="off" autocapitalize="none" maxlength=(MAX_LINE_BYTES);
                button { "Send" }
            }
        }
    };
    document(&page.title, head, body)
}

pub fn link_page(arcade: &Arcade, hooks: &[&dyn WebHooks], page: &WebPage) -> String {
    let body = html! {
        main #page {
            @if let Some(path) = &page.picture {
                img src=(path) alt="" width=(PREVIEW.width) height=(PREVIEW.height);
            }
            h1 { (page.title) }
            p { (page.description) }
            @if let Some(main) = page.buttons.first() {
                p .buttons {
                    @for button in &page.buttons {
                        button data-command=(button.command) { (button.label) }
                    }
                }
                p .quiet {
                    "Nothing to install, and no account. Or in a terminal: "
                    code { (arcade.address.ssh("-t ", "")) " " (main.command) }
                }
            }
            (page.body)
            nav {
                a href="/" { (arcade.config().name.0) }
                @for [path, label] in hooks.iter().filter_map(|hook| hook.link()) {
                    a href=(path) { (label) }
                }
                a href="/text" { "Line mode" }
            }
        }
        (screen(arcade, true))
    };
    document(&page.title, head_for_playing(arcade, page), body)
}

/// For a request that is refused.
pub fn refusal(title: &str, message: &str) -> String {
    let head = html! { meta name="description" content=(message); };
    document(
        title,
        head,
        html! { main #page { h1 { (title) } p { (message) } nav { a href="/" { "To the arcade" } } } },
    )
}

/// All that a stranger sees of an arcade that has no guests. `trouble` is what was wrong with their last code.
pub fn link_form(trouble: Option<&str>) -> String {
    let title = "This arcade is for its members";
    let body = html! {
        main #page {
            h1 { (title) }
            p { "If your SSH key is let in, run " code { "ssh HOST link" } " and type its code here." }
            @if let Some(trouble) = trouble {
                p .trouble role="alert" { (trouble) }
            }
            form #prompt method="post" {
                label for="code" { "Link code" }
                input #code name="code" required maxlength="40" autocomplete="off" autocapitalize="characters";
                button { "Link" }
            }
        }
    };
    document(title, html! {}, body)
}

/// What lets a phone put the arcade on its home screen.
pub fn manifest(arcade: &Arcade) -> String {
    let icon = json!({"src": assets::path(ICON.0), "sizes": "512x512", "type": "image/png"});
    json!({"name": arcade.config().name.0, "start_url": "/", "display": "standalone", "icons": [icon]}).to_string()
}
