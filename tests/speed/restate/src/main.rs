//! The benchmark's work as a Restate service: 100 journalled steps of 400 bytes.

use restate_sdk::prelude::*;
use tokio::net::TcpSocket;

struct Steps;

#[service]
impl Steps {
    #[handler]
    async fn work(&self, context: Context<'_>) -> Result<u32, HandlerError> {
        let mut done = 0;
        for step in 1..=100 {
            let result: String = context.run(|| async move { Ok(format!("{step:.>400}")) }).await?;
            done += u32::from(result.len() == 400);
        }
        Ok(done)
    }
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let address = std::env::args().nth(1).ok_or("give the address to listen on")?.parse()?;
    let socket = TcpSocket::new_v4()?;
    // Connections inherit it. Without it Restate does about 40 steps a second.
    socket.set_nodelay(true)?;
    socket.bind(address)?;
    HttpServer::new(Endpoint::builder().bind(Steps).build()).serve(socket.listen(1024)?).await;
    Ok(())
}
