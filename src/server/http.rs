//! The server's routes. A path names a request, and the body holds its fields.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::extract::{ConnectInfo, DefaultBodyLimit, Path, Query, Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Extension, Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};
use tower_http::services::ServeDir;

use super::access::Caller;
use super::seats::unknown_seat;
use super::service::Service;
use super::{limits, socket};
use crate::online::{Refused, Token};

type Answer = Result<Response, Refused>;
type Body = Result<Bytes, BytesRejection>;
type AfterQuery = Result<Query<After>, QueryRejection>;

#[derive(Deserialize)]
struct After {
    #[serde(default)]
    after: u64,
}

/// A request that has been admitted, and has yet to be answered.
#[derive(Clone)]
struct Admitted(Arc<Service>, Caller);

pub async fn serve(
    listener: std::net::TcpListener,
    service: Arc<Service>,
    site: Option<PathBuf>,
) -> std::io::Result<()> {
    let api = Router::new()
        .route("/matches", post(create))
        .route("/seats/{token}", get(look))
        .route(
            "/seats/{token}/{request}",
            get(ask_of_seat).post(ask_of_seat),
        )
        .route("/playtests", post(publish))
        .route("/playtests/{token}", get(offer))
        .route("/results/{token}", get(results))
        .route("/socket", get(open_socket))
        .fallback(async || Refused::new(Refused::UNKNOWN, "the server has no such request"))
        .method_not_allowed_fallback(async || {
            let status = StatusCode::METHOD_NOT_ALLOWED.as_u16();
            Refused::new(status, "that request takes another HTTP method")
        })
        .layer(DefaultBodyLimit::max(limits::MAX_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(service, admit));
    let app = Router::new().nest("/api", api);
    let app = match site {
        Some(folder) => app.fallback_service(ServeDir::new(folder)),
        None => app.route("/", get(async || WITHOUT_SITE)),
    };
    let app = app.layer(middleware::map_response(with_safe_headers));
    // Without this, the second of two small messages can be held back for 40 ms.
    let listener = tokio::net::TcpListener::from_std(listener)?
        .tap_io(|stream| drop(stream.set_nodelay(true)));
    axum::serve(
        listener,
        app.into_make_service_with_connect_info::<SocketAddr>(),
    )
    .await
}

const WITHOUT_SITE: &str = "This Driftfire server has no copy of the game for a browser.\n\
    To use a link to it, paste the link under Matches in the game, or give it to `driftfire play`.\n\
    Its host can add the game with `driftfire serve --site`.\n";

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        (status, Json(json!({"error": self.reason}))).into_response()
    }
}

async fn with_safe_headers(mut response: Response) -> Response {
    let headers = response.headers_mut();
    let value = HeaderValue::from_static;
    headers.insert(header::REFERRER_POLICY, value("no-referrer"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, value("nosniff"));
    headers.insert(header::X_FRAME_OPTIONS, value("deny"));
    headers
        .entry(header::CACHE_CONTROL)
        .or_insert(value("no-cache"));
    response
}

async fn admit(
    State(service): State<Arc<Service>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Answer {
    let caller = service.access.admit(peer.ip(), request.headers())?;
    service.access.count_request(&caller)?;
    request.extensions_mut().insert(Admitted(service, caller));
    Ok((
        [(header::CACHE_CONTROL, "no-store")],
        next.run(request).await,
    )
        .into_response())
}

impl Admitted {
    async fn answer(self, request: Value) -> Answer {
        Ok(match self.0.answer(self.1, request, None).await? {
            // A save is sent as its own file.
            Value::String(text) => text.into_response(),
            json => Json(json).into_response(),
        })
    }
}

/// Reads a body as JSON, whatever its headers say. An empty one has no fields.
fn fields(body: Body) -> Result<Value, Refused> {
    let bytes = body.map_err(|why| {
        let reason = format!(
            "the body was cut short, or is past the limit of {} KiB",
            limits::MAX_REQUEST_BYTES >> 10
        );
        Refused::new(why.status().as_u16(), reason)
    })?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    Refused::unless(!is_malformed, Refused::MALFORMED, "the body is not UTF-8")?;
    match text.trim() {
        "" => Ok(json!({})),
        text => serde_json::from_str(text).map_err(|error| {
            Refused::new(Refused::MALFORMED, format!("the body is not JSON: {error}"))
        }),
    }
}

fn after(query: AfterQuery) -> Result<u64, Refused> {
    let Query(After { after }) =
        query.map_err(|_| Refused::new(Refused::MALFORMED, "`after` is a whole number"))?;
    Ok(after)
}

fn token(text: &str) -> Result<Token, Refused> {
    text.parse().map_err(|_| unknown_seat())
}

async fn create(Extension(admitted): Extension<Admitted>, body: Body) -> Answer {
    admitted.answer(json!({"matches": fields(body)?})).await
}

async fn look(
    Extension(admitted): Extension<Admitted>,
    Path(seat): Path<String>,
    query: AfterQuery,
) -> Answer {
    admitted
        .answer(json!({"seats": [token(&seat)?, {"look": {"after": after(query)?}}]}))
        .await
}

async fn ask_of_seat(
    Extension(admitted): Extension<Admitted>,
    method: Method,
    Path((seat, request)): Path<(String, String)>,
    body: Body,
) -> Answer {
    let only_reads = ["level", "options", "save"].contains(&request.as_str());
    Refused::unless(
        only_reads || method == Method::POST,
        StatusCode::METHOD_NOT_ALLOWED.as_u16(),
        "that request must be a POST",
    )?;
    admitted
        .answer(json!({"seats": [token(&seat)?, {request: fields(body)?}]}))
        .await
}

async fn publish(Extension(admitted): Extension<Admitted>, body: Body) -> Answer {
    admitted.answer(json!({"playtests": fields(body)?})).await
}

async fn offer(Extension(admitted): Extension<Admitted>, Path(testers): Path<String>) -> Answer {
    admitted.answer(json!({"offer": testers})).await
}

async fn results(
    Extension(admitted): Extension<Admitted>,
    Path(designer): Path<String>,
    query: AfterQuery,
) -> Answer {
    admitted
        .answer(json!({"results": [designer, after(query)?]}))
        .await
}

async fn open_socket(
    Extension(Admitted(service, caller)): Extension<Admitted>,
    upgrade: axum::extract::WebSocketUpgrade,
) -> Answer {
    socket::open(service, caller, upgrade)
}
