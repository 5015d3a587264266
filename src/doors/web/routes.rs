//! What is at each address.

use std::sync::Arc;

use hyper::body::{Bytes, Incoming};
use hyper::header::{ALLOW, CACHE_CONTROL, CONNECTION, SET_COOKIE};
use hyper::{Method, Request, StatusCode};

use super::asker::Asker;
use super::cookie::Secret;
use super::members;
use super::responses::{Content, Response, set};
use super::server::Server;
use super::socket::{Purpose, Upgrade};
use crate::base::cores::meter;
use crate::base::refusal::Result;
use crate::fronts::web::{Document, assets, html, pages};
use crate::model::{InviteCode, MatchId};

pub enum Answer {
    Whole(Response),
    /// The connection goes on as a WebSocket.
    Socket(Response, Box<Upgrade>),
}

pub async fn answer(server: Arc<Server>, asker: Asker, request: Request<Incoming>) -> Result<Answer> {
    meter::wait_turn().await;
    let uri = request.uri().clone();
    let path: Vec<_> = uri.path().split('/').filter(|part| !part.is_empty()).collect();
    let response = match (request.method(), &path[..]) {
        // The form is at every address, so that a member ends up where they were going.
        (&Method::POST, _) => Box::pin(members::link(&server, asker, request)).await?,
        (method, _) if ![Method::GET, Method::HEAD].contains(method) => wrong_method(),
        (_, ["assets", version, name]) => asset(version, name)?,
        _ if !members::is_admitted(&server, asker).await? => {
            with_cookie(&server, asker, Content::html(html::link_form(None)), StatusCode::FORBIDDEN)
        }
        (_, ["screen"]) => return socket(&server, asker, request, Purpose::Screen),
        (_, ["text", "socket"]) => return socket(&server, asker, request, Purpose::Text),
        (_, ["line"]) => return socket(&server, asker, request, Purpose::Program(command_in(uri.query()))),
        _ => with_cookie(&server, asker, content(&server, asker, uri.path(), &path).await?, StatusCode::OK),
    };
    Ok(Answer::Whole(response))
}

fn socket(server: &Server, asker: Asker, request: Request<Incoming>, purpose: Purpose) -> Result<Answer> {
    server.check_origin(request.headers())?;
    let (response, upgrade) = Upgrade::accept(request, asker, purpose)?;
    Ok(Answer::Socket(response, Box::new(upgrade)))
}

pub fn is_picture(path: &str) -> bool {
    path.starts_with("/m/") && path.contains('.')
}

fn command_in(query: Option<&str>) -> String {
    let mut fields = form_urlencoded::parse(query.unwrap_or_default().as_bytes());
    fields.find(|(name, _)| name == "command").unwrap_or_default().1.into()
}

fn wrong_method() -> Response {
    let page = html::refusal("That request is not understood", "This address takes only GET and HEAD.");
    let mut response = Content::html(page).into_response(StatusCode::METHOD_NOT_ALLOWED);
    set(&mut response, ALLOW, "GET, HEAD");
    response
}

fn asset(version: &str, name: &str) -> Result<Response> {
    let found = assets::files().find(|&(known, ..)| known == name && version == *assets::VERSION);
    let (_, media_type, contents) = found.ok_or_else(pages::no_such_page)?;
    let mut response = Content { media_type, bytes: Bytes::from_static(contents) }.into_response(StatusCode::OK);
    set(&mut response, CACHE_CONTROL, "public, max-age=31536000, immutable");
    // Six idle connections for each browser would use up a classroom's share.
    set(&mut response, CONNECTION, "close");
    Ok(response)
}

/// Every page can play, so each gives its browser a cookie, or renews it.
fn with_cookie(server: &Server, asker: Asker, content: Content, status: StatusCode) -> Response {
    let is_page = content.is_html();
    let mut response = content.into_response(status);
    if is_page && let Ok(cookie) = asker.secret.unwrap_or_else(Secret::random).cookie(&server.address).try_into() {
        response.headers_mut().insert(SET_COOKIE, cookie);
    }
    response
}

async fn content(server: &Server, asker: Asker, whole_path: &str, path: &[&str]) -> Result<Content> {
    let (arcade, hooks) = (&server.doors.arcade, &server.doors.fronts.web);
    let ["j", code] = path else {
        return server.cache.get(arcade, whole_path, content_for_anyone(server, asker, path)).await;
    };
    let page = pages::of_code(arcade, hooks, &asker.identity(arcade).await?, InviteCode::typed(code)).await?;
    Ok(Content::html(html::link_page(arcade, hooks, &page)))
}

async fn content_for_anyone(server: &Server, asker: Asker, path: &[&str]) -> Result<Content> {
    let (arcade, hooks) = (&server.doors.arcade, &server.doors.fronts.web);
    for hook in hooks {
        if let Some(Document { media_type, text }) = hook.document(arcade, path).await? {
            return Ok(Content { media_type, bytes: text.into() });
        }
    }
    let of_match = |id, is_animated| server.pictures.of_match(arcade, asker.address, MatchId::typed(id), is_animated);
    Ok(match path {
        [] => Content::html(html::full_screen(arcade)),
        ["text"] => Content::html(html::line_mode(arcade)),
        ["manifest.json"] => Content { media_type: "application/manifest+json", bytes: html::manifest(arcade).into() },
        ["games", file] if let Some(game) = file.strip_suffix(".png") => {
            Content { media_type: "image/png", bytes: server.pictures.poster(arcade, game).await? }
        }
        ["m", file] if let Some(id) = file.strip_suffix(".png") => {
            Content { media_type: "image/png", bytes: of_match(id, false).await? }
        }
        ["m", file] if let Some(id) = file.strip_suffix(".gif") => {
            Content { media_type: "image/gif", bytes: of_match(id, true).await? }
        }
        _ => Content::html(html::link_page(arcade, hooks, &pages::at(arcade, hooks, path).await?)),
    })
}
