# The instructions that the ESP32, S2 and S3 have and Debian's assembler, made for the ESP8266,
# lacks. The encodings are those of the Xtensa Instruction Set Architecture Reference Manual.

.irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .set .La\number, \number
.endr
.set .Lsp, 1

# An instruction of three bytes, from its fixed bits and its three fields of four bits.
.macro encode bits, r=0, s=0, t=0
    .byte (\bits) & 0xff | (\t) << 4, (\bits) >> 8 & 0xff | (\s) | (\r) << 4, (\bits) >> 16
.endm

.macro of_three_registers name, bits
    .macro \name r, s, t
        encode \bits, .L\r, .L\s, .L\t
    .endm
.endm
of_three_registers min, 0x430000
of_three_registers max, 0x530000
of_three_registers minu, 0x630000
of_three_registers maxu, 0x730000
of_three_registers quou, 0xc20000
of_three_registers quos, 0xd20000
of_three_registers remu, 0xe20000
of_three_registers rems, 0xf20000

.macro sext r, s, sign_bit
    encode 0x230000, .L\r, .L\s, \sign_bit-7
.endm

# Register windows.
.macro entry s, frame_bytes
    encode 0x36|(\frame_bytes)<<9, 0, .L\s
.endm
.macro movsp t, s
    encode 0x001000, 0, .L\s, .L\t
.endm
.macro callx8 s
    encode 0x0000e0, 0, .L\s
.endm
# Plain bytes cannot carry a call's relocation. The call overwrites a8 anyway.
.macro call8 function
    movi a8, \function
    callx8 a8
.endm
.macro retw.n
    .byte 0x1d, 0xf0
.endm
