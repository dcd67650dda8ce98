"""Runs a library's extra script as PlatformIO does, and prints the archive that it links."""

import os

from SCons.Script import ARGUMENTS, Environment

compiler, *flags = ARGUMENTS["command"].split()
library = Environment(tools=[], CC=compiler, CCFLAGS=flags, ENV=dict(os.environ))
library.SConscript(ARGUMENTS["script"], exports={"env": library})
print(library["LIBS"][0].abspath)
