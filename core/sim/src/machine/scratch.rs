use std::cell::Cell;

use verbatick_ecs::Entity;

thread_local! {
    static SPARE: Cell<Vec<Entity>> = const { Cell::new(Vec::new()) };
}

/// Lends an empty list whose memory is kept from tick to tick.
pub(crate) fn with_entity_list<R>(work: impl FnOnce(&mut Vec<Entity>) -> R) -> R {
    let mut list = SPARE.take();
    let result = work(&mut list);
    list.clear();
    SPARE.set(list);
    result
}
