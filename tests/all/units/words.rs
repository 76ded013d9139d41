use wartable::form::Word;

#[test]
fn quotes_keep_a_name_whole() {
    let words = Word::split(r#" say "the ""Red"" Host" now"#);
    assert_eq!(words[1], Word::whole(r#"the "Red" Host"#));
    assert_eq!(words.len(), 3);
    assert_eq!(Word::quote(&words[1].text), r#""the ""Red"" Host""#);
}
