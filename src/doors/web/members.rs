//! An arcade without guests shows itself only to a browser that is linked to an SSH key which it admits.

use std::sync::Arc;

use futures_util::{FutureExt, future};
use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::header::LOCATION;
use hyper::{Request, StatusCode};

use super::asker::Asker;
use super::responses::{Content, Response, set};
use super::server::Server;
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::fronts::web::html;
use crate::lobby::Front;
use crate::model::{LinkCode, Penalty};
use crate::session::{Visitor, changes};

const MAX_FORM_BYTES: usize = 512;

pub async fn is_admitted(server: &Server, asker: Asker) -> Result<bool> {
    let arcade = &server.doors.arcade;
    if arcade.house().admits_guests() {
        return Ok(true);
    }
    let identity = asker.identity(arcade).await?;
    let is_clear = |key| arcade.store.check_sanctions(Penalty::Ban, identity.id(), key, asker.address).is_ok();
    Ok(is_clear(identity.key()) && identity.ssh_keys().any(|key| server.doors.admits_key(key) && is_clear(Some(key))))
}

/// Takes the form in which a link code has been typed.
pub async fn link(server: &Server, asker: Asker, request: Request<Incoming>) -> Result<Response> {
    server.check_origin(request.headers())?;
    let form = Limited::new(request.into_body(), MAX_FORM_BYTES).collect().await;
    let form = form.map_err(|_| Refusal::new(Code::Usage, format!("The form is at most {MAX_FORM_BYTES} bytes.")))?;
    let form = form.to_bytes();
    let code = form_urlencoded::parse(&form).find(|(name, _)| name == "code").unwrap_or_default().1;
    Ok(match use_code(server, asker, LinkCode::typed(&code)).await {
        Ok(()) => {
            let mut response = Content::html(String::new()).into_response(StatusCode::SEE_OTHER);
            // The same address again.
            set(&mut response, LOCATION, "?");
            response
        }
        Err(refusal) => Content::html(html::link_form(Some(&refusal.message))).into_response(StatusCode::FORBIDDEN),
    })
}

async fn use_code(server: &Server, asker: Asker, code: LinkCode) -> Result<()> {
    if asker.secret.is_none() {
        return refuse(Code::NeedsKey, "Linking needs a cookie. Allow those for this site, and load the page again.");
    }
    let no_probe = Arc::new(|| future::pending().boxed());
    let arcade = server.doors.arcade.clone();
    let mut visitor = Visitor::admit(arcade, asker.connection(), Front::OneAnswer, no_probe, None).await?;
    visitor.change(changes::link(visitor.session(), code)).await.map(drop)
}
