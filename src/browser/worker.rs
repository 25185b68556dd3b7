//! The Worker's end of a job.

use std::sync::Arc;

use anyhow::Context as _;
use wasm_bindgen::prelude::*;

use crate::game::PackFile;
use crate::jobs::{FileRequest, Loaded, OpenPack, OpenTyped, ReadText, Request, Response, Runner};
use crate::store::Pack;
use crate::text::{self, printable};
use crate::{Budget, Monitor};

#[wasm_bindgen]
extern "C" {
    /// `web/src/worker.ts` defines it.
    #[wasm_bindgen(js_name = isWorkCancelled)]
    fn is_work_cancelled() -> bool;
}

/// It keeps its tables from one job to the next.
#[wasm_bindgen]
pub struct Solver(Runner);

#[wasm_bindgen]
impl Solver {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(Runner { solvers: Arc::default(), budget: Budget::time })
    }

    /// `tables` is from a `Task::Prepare`.
    #[wasm_bindgen(js_name = buildTables)]
    pub fn build_tables(&self, tables: &str) -> Result<(), JsError> {
        let (size, metric) = serde_json::from_str(tables)?;
        let budget = Budget::unlimited().with_monitor(&Monitor::asking(is_work_cancelled));
        self.0.solvers.slide.build_largest_tables(size, metric, &budget);
        Ok(())
    }

    /// Gives each response to `send`. `file` holds the picked file that the request names.
    pub fn run(
        &self,
        request: &str,
        file: Option<Vec<u8>>,
        send: &js_sys::Function,
    ) -> Result<(), JsError> {
        let send = |response: Response| {
            let text = serde_json::to_string(&response).expect("a response is plain data");
            send.call1(&JsValue::NULL, &text.into()).unwrap_throw();
        };
        match serde_json::from_str(request)? {
            Request::Solver(request) => {
                request.run(&self.0, &Monitor::asking(is_work_cancelled), &send)
            }
            Request::File(FileRequest::OpenTyped(OpenTyped(typed))) => {
                let name = typed.text.clone();
                let read = |text| ReadText { text, ..typed }.read_file(&name, &self.0.solvers);
                send(Response::OpenTyped(open(&name, file, read).into()));
            }
            Request::File(FileRequest::OpenPack(OpenPack { path, plays_next })) => {
                let read = |text: String| {
                    Ok(Loaded::Pack {
                        pack: Pack::parse(&text, PackFile::Path(path.clone()))?,
                        plays_next,
                    })
                };
                send(Response::OpenPack(open(&path, file, read).into()));
            }
            Request::File(_) | Request::History(_) => {
                return Err(JsError::new("a page has no such files"));
            }
        }
        Ok(())
    }
}

fn open(
    name: &str,
    file: Option<Vec<u8>>,
    read: impl FnOnce(String) -> anyhow::Result<Loaded>,
) -> anyhow::Result<Loaded> {
    let text = || {
        let bytes = file.context("this browser no longer has it, so open it again")?;
        anyhow::Ok(text::decode_all(&bytes[..], Pack::MAX_BYTES)?)
    };
    text().and_then(read).context(printable(name).into_owned())
}
