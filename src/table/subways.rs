//! Joins subways to their exits.

use std::collections::HashMap;

use super::element::SubwayRequest;
use super::{Group, Part, PartId, PartKind};
use crate::document::{Fault, unknown};

/// Tells each saucer that has a `to` where its subway comes out.
pub fn dig_subways(
    parts: &mut [Part],
    groups: &[Group],
    requests: &[SubwayRequest],
) -> Result<(), Fault> {
    let named = || groups.iter().filter_map(|group| Some((group.name.as_deref()?, &group.parts)));
    let saucers = || named().filter(|(_, members)| parts[members[0].0].is_saucer());
    let by_name: HashMap<&str, &Vec<PartId>> = named().collect();
    let can_eject = |exit: PartId| {
        let own = requests.binary_search_by_key(&exit, |request| request.entrance);
        own.map_or(true, |index| requests[index].has_eject)
    };
    let exit_for = |request: &SubwayRequest| {
        let name = request.exit.as_str();
        let cause = match by_name.get(name).map(|members| &members[..]) {
            None => unknown("saucer", name, saucers().map(|saucer| saucer.0)),
            Some([_, _, ..]) => format!("`{name}` is several parts; name one, such as `{name}.1`"),
            Some(&[exit]) if exit == request.entrance => "a subway cannot lead to itself".into(),
            Some(&[exit]) if parts[exit.0].is_saucer() && can_eject(exit) => return Ok(exit),
            Some(&[exit]) if parts[exit.0].is_saucer() => {
                format!("the saucer `{name}` needs an `eject`, since this subway comes out there")
            }
            Some(_) => format!("`to` must name a saucer, and `{name}` is not one"),
        };
        Err(Fault::new(request.span.clone(), cause))
    };
    let exits: Vec<PartId> = requests.iter().map(exit_for).collect::<Result<_, _>>()?;
    for (request, exit) in requests.iter().zip(exits) {
        if let PartKind::Saucer { subway, .. } = &mut parts[request.entrance.0].kind {
            *subway = Some(exit);
        }
    }
    Ok(())
}
