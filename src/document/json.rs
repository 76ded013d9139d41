//! What the program wrote is read one way only, from JSON values, so that serde's code for each type is built once.
//!
//! Lists, tables and variants are walked here, to learn where a mistake is. `serde_path_to_error` would do that in
//! three times the code for each type, and serde's second way to read each struct, from a list, is never built.

use serde::{
    Deserialize, Deserializer,
    de::{
        self, DeserializeOwned, DeserializeSeed, EnumAccess, Error, Expected, MapAccess, SeqAccess, Unexpected,
        VariantAccess, Visitor,
    },
    forward_to_deserialize_any,
};
use serde_json::{Number, Value as Json, map};
use std::fmt::Display;

/// The first mistake in such a value.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// The keys and list indices that lead to it.
    pub path: Vec<String>,
    pub message: String,
}

/// `place` is the path of `json` itself.
pub fn from_json<T: DeserializeOwned>(json: &Json, place: &[&str]) -> Result<T, Fault> {
    T::deserialize(Reader(json)).map_err(|fault| *place.iter().rev().fold(fault, |fault, key| fault.within(key)).0)
}

/// A fault on its way out, which gains a key at each level. The box keeps every `Result` small.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct BoxedFault(Box<Fault>);

impl BoxedFault {
    #[cold]
    fn new(message: &dyn Display) -> Self {
        Self(Box::new(Fault { path: Vec::new(), message: message.to_string() }))
    }

    #[cold]
    fn within(mut self, key: &dyn Display) -> Self {
        self.0.path.insert(0, key.to_string());
        self
    }

    #[cold]
    fn wrong_type(json: &Json, expected: &dyn Expected) -> Self {
        let found = match json {
            Json::Null => Unexpected::Other("null"),
            Json::Bool(flag) => Unexpected::Bool(*flag),
            Json::Number(number) => number.as_i64().map_or(Unexpected::Other("a number"), Unexpected::Signed),
            Json::String(text) => Unexpected::Str(text),
            Json::Array(_) => Unexpected::Seq,
            Json::Object(_) => Unexpected::Map,
        };
        Self::invalid_type(found, expected)
    }
}

impl de::Error for BoxedFault {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(&message)
    }
}

struct Reader<'de>(&'de Json);

/// Values that have no parts are left to `serde_json`.
macro_rules! whole_values {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BoxedFault> {
            self.0.$method(visitor).map_err(BoxedFault::custom)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'de> {
    type Error = BoxedFault;

    whole_values! {
        deserialize_any deserialize_ignored_any deserialize_unit deserialize_bool deserialize_f32 deserialize_f64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
        deserialize_char deserialize_str deserialize_string deserialize_identifier deserialize_bytes deserialize_byte_buf
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BoxedFault> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BoxedFault> {
        let Json::Array(all) = self.0 else { return Err(BoxedFault::wrong_type(self.0, &visitor)) };
        let mut items = Items { all, read: 0 };
        let value = visitor.visit_seq(&mut items)?;
        if items.read < all.len() {
            Err(BoxedFault::invalid_length(all.len(), &"fewer elements in array"))
        } else {
            Ok(value)
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BoxedFault> {
        let Json::Object(table) = self.0 else { return Err(BoxedFault::wrong_type(self.0, &visitor)) };
        visitor.visit_map(Entries { rest: table.iter(), key: "", value: &Json::Null })
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, BoxedFault> {
        visitor.visit_enum(Variant::of(self.0)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, BoxedFault> {
        self.deserialize_map(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, BoxedFault> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, _: usize, visitor: V) -> Result<V::Value, BoxedFault> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, BoxedFault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, BoxedFault> {
        self.deserialize_unit(visitor)
    }
}

struct Items<'de> {
    all: &'de [Json],
    read: usize,
}

impl<'de> SeqAccess<'de> for Items<'de> {
    type Error = BoxedFault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, BoxedFault> {
        let index = self.read;
        let Some(item) = self.all.get(index) else { return Ok(None) };
        self.read += 1;
        seed.deserialize(Reader(item)).map(Some).map_err(|fault| fault.within(&index))
    }
}

struct Entries<'de> {
    rest: map::Iter<'de>,
    key: &'de str,
    value: &'de Json,
}

impl<'de> MapAccess<'de> for Entries<'de> {
    type Error = BoxedFault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, BoxedFault> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        self.key = key;
        self.value = value;
        seed.deserialize(Key(key)).map(Some).map_err(|fault| fault.within(key))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, BoxedFault> {
        seed.deserialize(Reader(self.value)).map_err(|fault| fault.within(&self.key))
    }
}

/// A name alone, or a table whose only key is the name.
struct Variant<'de> {
    name: &'de str,
    content: Option<&'de Json>,
}

impl<'de> Variant<'de> {
    fn of(json: &'de Json) -> Result<Self, BoxedFault> {
        match json {
            Json::String(name) => Ok(Self { name, content: None }),
            Json::Object(table) => match table.iter().next().filter(|_| table.len() == 1) {
                Some((name, content)) => Ok(Self { name, content: Some(content) }),
                None => Err(BoxedFault::invalid_value(Unexpected::Map, &"map with a single key")),
            },
            other => Err(BoxedFault::wrong_type(other, &"string or map")),
        }
    }

    fn content(&self, kind: &str) -> Result<Reader<'de>, BoxedFault> {
        self.content.map(Reader).ok_or_else(|| BoxedFault::invalid_type(Unexpected::UnitVariant, &kind))
    }
}

impl<'de> EnumAccess<'de> for Variant<'de> {
    type Error = BoxedFault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), BoxedFault> {
        Ok((seed.deserialize(Key(self.name))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'de> {
    type Error = BoxedFault;

    fn unit_variant(self) -> Result<(), BoxedFault> {
        <()>::deserialize(Reader(self.content.unwrap_or(&Json::Null))).map_err(|fault| fault.within(&self.name))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, BoxedFault> {
        seed.deserialize(self.content("newtype variant")?).map_err(|fault| fault.within(&self.name))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, BoxedFault> {
        self.content("tuple variant")?.deserialize_seq(visitor).map_err(|fault| fault.within(&self.name))
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value, BoxedFault> {
        self.content("struct variant")?.deserialize_map(visitor).map_err(|fault| fault.within(&self.name))
    }
}

/// A table's key, which is text even where it stands for a number.
struct Key<'de>(&'de str);

macro_rules! numbered_keys {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BoxedFault> {
            match self.0.parse::<Number>() {
                Ok(number) => number.$method(visitor).map_err(BoxedFault::custom),
                Err(_) => Err(BoxedFault::invalid_type(Unexpected::Str(self.0), &visitor)),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Key<'de> {
    type Error = BoxedFault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BoxedFault> {
        visitor.visit_borrowed_str(self.0)
    }

    numbered_keys! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, BoxedFault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, BoxedFault> {
        visitor.visit_enum(Variant { name: self.0, content: None })
    }

    forward_to_deserialize_any! {
        bool f32 f64 char str string bytes byte_buf option unit unit_struct seq tuple tuple_struct map struct
        identifier ignored_any
    }
}
