use crate::arena::ids;

ids! {
    /// Names a kind of character in its [`World`](crate::World).
    BodyId;
    /// Names a character in its [`World`](crate::World).
    AgentId;
}
