//! Correcting an old command, and playing what followed again.
