//! Games: rules as one product really runs them, with its own generator and seeds.
