//! The page's WebSockets, from `web/site/socket.js`.

mod js {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./socket.js")]
    extern "C" {
        #[wasm_bindgen(js_name = fillRandomly)]
        pub fn fill_randomly(bytes: &mut [u8]);
        #[wasm_bindgen(js_name = openSocket)]
        pub fn open(url: &str) -> u32;
        #[wasm_bindgen(js_name = sendMessage)]
        pub fn send(socket: u32, id: u64, message: &str);
        #[wasm_bindgen(js_name = forgetMessage)]
        pub fn forget(socket: u32, id: u64);
        #[wasm_bindgen(js_name = takeMessages)]
        pub fn take_received(socket: u32) -> Vec<String>;
        #[wasm_bindgen(js_name = socketProblem)]
        pub fn problem(socket: u32) -> Option<String>;
        #[wasm_bindgen(js_name = closeSocket)]
        pub fn close(socket: u32);
    }
}

pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    js::fill_randomly(&mut bytes);
    bytes
}

pub struct Socket(u32);

impl Socket {
    /// The page wakes the game by itself.
    pub fn open(url: String, _wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(js::open(&url))
    }

    pub fn send(&self, id: u64, message: String) {
        js::send(self.0, id, &message);
    }

    pub fn forget(&self, id: u64) {
        js::forget(self.0, id);
    }

    pub fn take_received(&self) -> Vec<String> {
        js::take_received(self.0)
    }

    pub fn problem(&self) -> Option<String> {
        js::problem(self.0)
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        js::close(self.0);
    }
}
