//! Builds `src/game` as part of another crate, which fails if it uses anything private.

use box2d::*;

#[macro_use]
#[path = "../src/base/macros.rs"]
mod macros;
#[allow(dead_code, unused_imports, clippy::wrong_self_convention)]
#[path = "../src/game/mod.rs"]
mod game;

#[test]
fn a_character_built_outside_moves_as_ours_does() -> Result<()> {
    let capsule = Capsule::new([0.0, 0.3], [0.0, 1.3], 0.3)?;
    let [mut ours, mut theirs] = [World::new(&WorldDef::new())?, World::new(&WorldDef::new())?];
    Character::new(&mut ours, &CharacterDef::new(capsule))?.move_and_slide(&mut ours, [3.0, 1.0], 0.1)?;
    game::Character::new(&mut theirs, &game::CharacterDef::new(capsule))?.move_and_slide(
        &mut theirs,
        [3.0, 1.0],
        0.1,
    )?;
    assert_eq!(ours.state_hash(), theirs.state_hash());
    Ok(())
}
