//! Requests that wait for their answers, for the command line.

use serde::de::DeserializeOwned;

use super::address::{ServerAddress, ServerLink};
use super::connection::Call;
use super::playtest::PlaytestResults;
use super::request::{Refused, Request};

pub fn call<Answer: DeserializeOwned>(
    server: &ServerAddress,
    request: &Request,
) -> Result<Answer, Refused> {
    let caller = std::thread::current();
    let mut call = Call::start(server, request, move || caller.unpark());
    loop {
        match call.answer() {
            Some(answer) => return answer,
            None => std::thread::park(),
        }
    }
}

/// Fetches every page of a playtest's results.
pub fn fetch_results(link: &ServerLink) -> Result<PlaytestResults, Refused> {
    let mut results: PlaytestResults = call(&link.server, &Request::Results(link.token, 0))?;
    while let Some(after) = results.next {
        results.append(call(&link.server, &Request::Results(link.token, after))?);
    }
    Ok(results)
}
