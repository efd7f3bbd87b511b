//! Sends a replay's file to a client that has asked for it.

use std::sync::Arc;
use std::time::Duration;

use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::sync::oneshot;
use tokio::time::{sleep_until, timeout};

use super::activity::VisitGuard;
use super::remote::close;
use super::server::Server;
use crate::profile::GameId;

/// How long a client that has stopped reading keeps its place.
const PATIENCE: Duration = Duration::from_secs(120);

pub async fn send_replay(
    server: Arc<Server>,
    id: GameId,
    output: ChannelWriteHalf<Msg>,
    (start_time, _guard): (Duration, VisitGuard),
) {
    sleep_until(server.start + start_time).await;
    let (deliver, delivery) = oneshot::channel();
    server.storage.fetch_replay(id, move |bytes| _ = deliver.send(bytes));
    let send = async {
        let Ok(Ok(bytes)) = delivery.await else {
            return close(&output, Some("no replay has that id; `replay` with no id lists them"))
                .await;
        };
        output.data_bytes(bytes).await?;
        close(&output, None).await
    };
    _ = timeout(PATIENCE, send).await;
}
