/* QEMU's MPS2 and MPS3 machines all take their vectors from 0, and have 4 MB at 0x21000000.
   Code and pictures go in its first half, since the MPS3 has only 512 kB at 0. */
MEMORY {
    FLASH : ORIGIN = 0, LENGTH = 0x21200000
    RAM : ORIGIN = 0x21200000, LENGTH = 2M
}

_stext = 0x21000000;
