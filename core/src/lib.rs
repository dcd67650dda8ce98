//! A GPU's texture unit for microcontrollers.
#![no_std]
