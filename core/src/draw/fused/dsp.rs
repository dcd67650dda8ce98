pub(super) use super::portable::twin as tuned;
