//! How the published schemas are made.

use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};

/// The schema of what a type writes.
pub fn schema_of<T: JsonSchema>() -> Schema {
    // Formats such as `uint32` are in no standard, and strict validators refuse them.
    let without_formats = RecursiveTransform(|schema: &mut Schema| drop(schema.remove("format")));
    let settings = SchemaSettings::draft2020_12().for_serialize().with_transform(without_formats);
    settings.into_generator().into_root_schema_for::<T>()
}
