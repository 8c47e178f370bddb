//! As much of HTTP as one page on loopback needs: a request for each connection, on its own thread.

use std::{
    borrow::Cow,
    io::{self, Read, Write},
    net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    str::FromStr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

const MAX_REQUEST_BYTES: usize = 64 << 10;
const MAX_CONNECTIONS: usize = 64;
const PATIENCE: Duration = Duration::from_secs(10);

/// The page may load only from here, and no other page may frame it or embed what it loads.
const SAFETY_HEADERS: &str = "\
    Content-Security-Policy: default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    Cross-Origin-Opener-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n\
    Cache-Control: no-store\r\n";

pub struct Request<'a> {
    pub method: &'a str,
    pub path: &'a str,
    pub body: &'a [u8],
    query: &'a str,
}

impl Request<'_> {
    /// A field of the query. The page sends only numbers and plain words, so nothing is escaped.
    pub fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>, Response> {
        let mut fields = self.query.split('&').filter_map(|field| field.split_once('='));
        let value = fields.find(|(key, _)| *key == name).map(|(_, value)| value.parse());
        value.transpose().map_err(|_| Response::error(400, format!("`{name}` is malformed")))
    }

    pub fn field<T: FromStr>(&self, name: &str) -> Result<T, Response> {
        self.optional(name)?.ok_or_else(|| Response::error(400, format!("`{name}` is missing")))
    }
}

pub struct Response {
    status: u16,
    content_type: &'static str,
    body: Cow<'static, [u8]>,
}

impl Response {
    pub fn ok(content_type: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Response {
        Response { status: 200, content_type, body: body.into() }
    }

    pub fn error(status: u16, message: impl ToString) -> Response {
        let body = message.to_string().into_bytes().into();
        Response { status, content_type: "text/plain; charset=utf-8", body }
    }

    pub fn not_found() -> Response {
        Response::error(404, "there is no such thing here")
    }

    fn send(&self, stream: &mut TcpStream) -> io::Result<()> {
        let Response { status, content_type, body } = self;
        let head = format!(
            "HTTP/1.1 {status} \r\nContent-Type: {content_type}\r\nContent-Length: {}\r\n\
             {SAFETY_HEADERS}Connection: close\r\n\r\n",
            body.len()
        );
        stream.write_all(head.as_bytes())?;
        stream.write_all(body)
    }
}

pub struct Server {
    address: SocketAddr,
    closed: Arc<AtomicBool>,
}

impl Server {
    pub fn start(
        port: u16,
        answer: impl Fn(&Request) -> Response + Send + Sync + 'static,
    ) -> io::Result<Server> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot serve the viewer on port {port}: {error}"))
        })?;
        let server = Server { address: socket.local_addr()?, closed: Arc::default() };
        let (closed, answer) = (Arc::clone(&server.closed), Arc::new(answer));
        thread::spawn(move || {
            let streams = socket.incoming().take_while(|_| !closed.load(Ordering::Acquire));
            for mut stream in streams.flatten() {
                // Each connection's thread holds one reference to the handler.
                while Arc::strong_count(&answer) > MAX_CONNECTIONS {
                    thread::sleep(Duration::from_millis(5));
                }
                let answer = Arc::clone(&answer);
                // A browser that has gone away needs no answer.
                thread::spawn(move || converse(&mut stream, &*answer).ok());
            }
        });
        Ok(server)
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.closed.store(true, Ordering::Release);
        // Wakes the thread that waits for a connection.
        TcpStream::connect(self.address).ok();
    }
}

fn converse(stream: &mut TcpStream, answer: &dyn Fn(&Request) -> Response) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let start = Instant::now();
    let mut received = Vec::new();
    let mut piece = [0; 4096];
    while start.elapsed() < PATIENCE {
        match stream.read(&mut piece)? {
            0 => break,
            length => received.extend_from_slice(&piece[..length]),
        }
        match parse(&received) {
            Ok(Some(request)) => return answer(&request).send(stream),
            Ok(None) => {}
            Err(refusal) => return refusal.send(stream),
        }
    }
    Ok(())
}

/// The request, once all of it has come.
fn parse(received: &[u8]) -> Result<Option<Request<'_>>, Response> {
    let too_long = || Response::error(413, "a request may have at most 64 KiB");
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut head = httparse::Request::new(&mut headers);
    let body = match head.parse(received).map_err(|error| Response::error(400, error))? {
        httparse::Status::Complete(length) => &received[length..],
        httparse::Status::Partial if received.len() > MAX_REQUEST_BYTES => return Err(too_long()),
        httparse::Status::Partial => return Ok(None),
    };
    let header = |name: &str| {
        let found = head.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
        Some(str::from_utf8(found.value).unwrap_or("?"))
    };
    let length = header("Content-Length").map_or(Ok(0), str::parse::<usize>);
    let length = length.map_err(|_| Response::error(400, "`Content-Length` is malformed"))?;
    if length > MAX_REQUEST_BYTES {
        return Err(too_long());
    }
    let Some(body) = body.get(..length) else { return Ok(None) };
    let target = head.path.unwrap_or_default();
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let request = Request { method: head.method.unwrap_or_default(), path, query, body };
    if !is_from_our_page(&request, header) {
        return Err(Response::error(403, "the viewer answers only its own page, on loopback"));
    }
    Ok(Some(request))
}

fn is_from_our_page<'a>(request: &Request, header: impl Fn(&str) -> Option<&'a str>) -> bool {
    let host = header("Host").unwrap_or_default();
    // A site can point its own name at loopback, but the browser then sends that name.
    // Any port will do, so that an SSH tunnel works.
    let name = host.rsplit_once(':').map_or(host, |(name, _port)| name);
    let is_loopback = ["127.0.0.1", "localhost", "[::1]"].contains(&name);
    let is_our_origin = |origin: &str| origin.strip_prefix("http://") == Some(host);
    let is_our_site = |site: &str| site == "same-origin" || site == "none";
    // A shared link may be followed from anywhere, and a form cannot claim to be JSON.
    let is_link = request.method == "GET" && request.path == "/";
    is_loopback
        && header("Origin").is_none_or(is_our_origin)
        && (is_link || header("Sec-Fetch-Site").is_none_or(is_our_site))
        && (request.method == "GET" || header("Content-Type") == Some("application/json"))
}
