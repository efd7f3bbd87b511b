//! Names for the things in a world.

/// Names a ball for as long as it is in its world. Ids count from 0 and are never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct BallId(pub u32);

/// A collider's place in the list that its world was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ColliderId(pub usize);

/// A paddle's place in the order in which paddles were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaddleId(pub usize);

/// A field's place in the order in which fields were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldId(pub usize);
