use gamebots::{Command, Message, messages::Pong};

use crate::World;

/// Answers the commands that every world answers alike: `PING`, and requests to repeat a part of
/// the handshake. A long list is sent once, however often `commands` asks for it.
pub fn recite(commands: &[Command], world: &dyn World, time: f64, replies: &mut Vec<Message>) {
    let (mut points_sent, mut items_sent) = (false, false);
    for command in commands {
        match command {
            Command::Ping(_) => {
                replies.push(Pong { time: Some(time), ..Default::default() }.into())
            }
            Command::GetNavPoints(_) if !points_sent => {
                replies.extend(world.handshake().nav_list());
                points_sent = true;
            }
            Command::GetItems(_) if !items_sent => {
                replies.extend(world.handshake().item_list());
                items_sent = true;
            }
            Command::GetItemTypes(request) => {
                let handshake = world.handshake();
                let wanted = handshake.item_types.iter().filter(|item| {
                    request.class.as_ref().is_none_or(|class| {
                        [&item.pickup_type, &item.inventory_type].contains(&class)
                    })
                });
                replies.extend(wanted.cloned().map(Message::from));
            }
            _ => {}
        }
    }
}
