//! The adapter's side of the wire (spec/protocol.md).

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{json, Value};
use std::any::Any;
use std::io::{self, BufRead, Write};

/// Why a call or a `given` has no result. A bug is neither of these: let it panic.
#[derive(Clone, Debug)]
pub enum Stop {
    Refused(String),
    Unsupported(String),
}

pub type Answer<T> = Result<T, Stop>;

/// The port's own refusal of a call or a `given`.
pub fn refuse<T>(why: impl Into<String>) -> Answer<T> {
    Err(Stop::Refused(why.into()))
}

/// A stub's answer. It takes the stub's arguments so that they count as used.
pub fn not_ported<T, Arguments>(_: Arguments) -> Answer<T> {
    Err(Stop::Unsupported("not ported yet".into()))
}

/// A case's subject.
pub trait Ops {
    fn call(&mut self, op: &str, args: &mut Args) -> Answer<Value>;
}

/// Makes a subject from a `given`.
pub type Open = fn(Value) -> Answer<Box<dyn Ops>>;

/// Only lockstep cases send a malformed value, and they want it refused.
pub fn read<T: DeserializeOwned>(value: Value) -> Answer<T> {
    serde_json::from_value(value).or_else(|error| refuse(format!("malformed: {error}")))
}

/// The same data as another type: `let ways: Vec<Way> = recast(&list)?`.
pub fn recast<T: DeserializeOwned>(value: &impl Serialize) -> Answer<T> {
    read(json!(value))
}

/// Makes integers of 2.0, -0 and 1e300, the last as large as it can.
fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(members) => members.values_mut().for_each(make_whole),
        _ => {
            if let Some(number) = value.as_f64().filter(|number| number.fract() == 0.0) {
                *value = Value::from(number as i64);
            }
        }
    }
}

/// Reads a field that holds only whole numbers.
pub fn whole<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<T, D::Error> {
    let mut value = Value::deserialize(from)?;
    make_whole(&mut value);
    serde_json::from_value(value).map_err(D::Error::custom)
}

/// Completes a struct that has `#[serde(remote = "Self")]`. serde alone would also read it from a list.
macro_rules! object {
    ($name:ident) => {
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let members = serde_json::Value::Object(serde::Deserialize::deserialize(from)?);
                $name::deserialize(members).map_err(serde::de::Error::custom)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                $name::serialize(self, to)
            }
        }
    };
}
pub(crate) use object;

/// A call's arguments, read in order. One that is left out reads as null.
pub struct Args {
    pub count: usize,
    left: std::vec::IntoIter<Value>,
}

impl Args {
    pub fn read<T: DeserializeOwned>(&mut self) -> Answer<T> {
        read(self.left.next().unwrap_or_default())
    }

    pub fn whole<T: DeserializeOwned>(&mut self) -> Answer<T> {
        let mut value = self.left.next().unwrap_or_default();
        make_whole(&mut value);
        read(value)
    }

    pub fn rest<T: DeserializeOwned>(&mut self) -> Answer<Vec<T>> {
        self.left.by_ref().map(read).collect()
    }
}

/// serde writes NaN and infinity as null. That fails a step, unless null is a right answer; there they go as text.
pub fn result<T: Serialize + Any>(value: T) -> Answer<Value> {
    Ok(match (&value as &dyn Any).downcast_ref::<Option<f64>>() {
        Some(Some(number)) if !number.is_finite() => json!(number.to_string()),
        _ => json!(value),
    })
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub w: usize,
    pub h: usize,
    /// Four bytes a pixel, rows from the top.
    pub rgba: Vec<u8>,
}

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

impl Serialize for Picture {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut text = String::new();
        for group in self.rgba.chunks(3) {
            let bits = (0..3).fold(0, |bits, i| (bits << 8) | usize::from(*group.get(i).unwrap_or(&0)));
            let digit = |i: usize| char::from(BASE64[(bits >> (18 - 6 * i)) & 63]);
            text.extend((0..4).map(|i| if i <= group.len() { digit(i) } else { '=' }));
        }
        json!({"$image": {"w": self.w, "h": self.h, "rgba": text}}).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Picture {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(from)?;
        let image = &value["$image"];
        let (w, h, text) = match (image["w"].as_f64(), image["h"].as_f64(), image["rgba"].as_str()) {
            (Some(w), Some(h), Some(text)) => (w as usize, h as usize, text),
            _ => return Err(D::Error::custom("expected a picture")),
        };
        let mut values = [0; 256];
        for (value, &digit) in (0u32..).zip(BASE64) {
            values[usize::from(digit)] = value;
        }
        let (mut rgba, mut bits, mut held) = (Vec::new(), 0, 0);
        for digit in text.trim_end_matches('=').bytes() {
            bits = (bits << 6) | values[usize::from(digit)];
            held += 6;
            if held >= 8 {
                held -= 8;
                rgba.push((bits >> held) as u8);
            }
        }
        Ok(Picture { w, h, rgba })
    }
}

#[derive(Deserialize)]
struct Step {
    op: String,
    args: Vec<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Request {
    hello: Option<Value>,
    id: Value,
    module: String,
    given: Value,
    steps: Vec<Step>,
}

fn stopped(stop: Stop) -> Value {
    match stop {
        Stop::Refused(why) => json!({ "$error": why }),
        Stop::Unsupported(why) => json!({ "$unsupported": why }),
    }
}

fn answer(modules: &[(&str, Open)], request: Request) -> Value {
    let mut subject = match modules.iter().find(|(name, _)| *name == request.module) {
        Some((_, open)) => open(request.given),
        None => not_ported(()),
    };
    let call = |step: Step| {
        let mut args = Args { count: step.args.len(), left: step.args.into_iter() };
        match &mut subject {
            Ok(subject) => subject.call(&step.op, &mut args).unwrap_or_else(stopped),
            Err(stop) => stopped(stop.clone()),
        }
    };
    let mut reply = json!({ "id": request.id });
    reply["results"] = request.steps.into_iter().map(call).collect();
    reply
}

/// Answers each line of standard input.
pub fn serve(name: &str, version: &str, modules: &[(&str, Open)]) -> io::Result<()> {
    let names: Vec<&str> = modules.iter().map(|module| module.0).collect();
    for line in io::stdin().lock().lines() {
        let line = line?;
        if line.trim().is_empty() {
            continue;
        }
        let request: Request = serde_json::from_str(&line)?;
        let reply = match request.hello {
            Some(_) => json!({"protocol": 1, "name": name, "version": version, "modules": names}),
            None => answer(modules, request),
        };
        let mut wire = io::stdout().lock();
        wire.write_all(format!("{reply}\n").as_bytes())?;
        wire.flush()?;
    }
    Ok(())
}
