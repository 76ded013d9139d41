use wartable::dice::{Chance, Face, Secret, Stream};

/// Running campaigns depend on these. They were worked out from the documented formula with `sha256sum`.
#[test]
fn faces_are_pinned() {
    let key = Secret::from_seed(7).key(Stream::Public, 4);
    let faces: Vec<Face> = (0..8).map(|index| key.face("terrain/red-1", index, 6)).collect();
    assert_eq!(faces, [4, 6, 6, 3, 4, 3, 3, 2]);
}

#[test]
fn every_face_is_about_as_likely() {
    let key = Secret::from_seed(1).key(Stream::Public, 1);
    let mut seen = [0; 6];
    (0..6000).for_each(|index| seen[usize::from(key.face("x", index, 6)) - 1] += 1);
    assert!(seen.iter().all(|count| (900..1100).contains(count)), "{seen:?}");
}

#[test]
fn odds_round_half_up() {
    let crossing = Chance::d6_at_least(3);
    assert_eq!([crossing, crossing.rerolled(), crossing.and(crossing)].map(Chance::percent), [67, 89, 44]);
}
