//! Safe 2D physics for games, on the Box2D 3 engine.
