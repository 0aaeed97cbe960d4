# Fills a manual page's template with the program's own help, so that the two cannot disagree.
# Takes PROGRAM, VERSION, TEMPLATE and PAGE.

function(read_help variable)
    execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE text
                    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# Each row of the help's two columns becomes a tagged paragraph, and each heading a bold line.
function(to_roff variable text)
    string(REPLACE "\\" "\\e" text "\n${text}\n")
    string(REPLACE "-" "\\-" text "${text}")
    string(REPLACE "'" "\\(aq" text "${text}")
    string(REGEX REPLACE "\n        +" "  " text "${text}")
    string(REGEX REPLACE "\n\\[Option Group: ([^\n]*)\\]\n +([^\n]*)\n +Options:" "\n\\1:\n\\2"
           text "${text}")
    string(REPLACE "\n    " "\n  " text "${text}")
    string(REGEX REPLACE "\n\n([A-Z][^\n]*[^:\n]\n)" "\n.PP\n\\1" text "${text}")
    string(REGEX REPLACE "\nUsage: ([^\n]*)" "\n.PP\nUsage: \\\\fB\\1\\\\fR" text "${text}")
    string(REGEX REPLACE "\n([A-Z][A-Za-z ]*:)\n" "\n.PP\n.I \"\\1\"\n" text "${text}")
    string(REGEX REPLACE "\n  (icr[^\n]*)" "\n.IP \"\" 4\n\\1" text "${text}")
    string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)  +" "\n.TP\n\\\\fB\\1\\\\fR\n" text "${text}")
    string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
    string(STRIP "${text}" text)
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

read_help(help)
to_roff(HELP "${help}")

string(REGEX MATCH "\n(Subcommands|Commands):\n(  [^\n]*\n?)*" commands "${help}")
string(REGEX MATCHALL "\n  [a-z]+" commands "${commands}")
foreach(command IN LISTS commands)
    string(STRIP "${command}" command)
    read_help(help ${command})
    to_roff(section "${help}")
    string(APPEND COMMANDS "\n.SS ${command}\n${section}")
endforeach()

configure_file(${TEMPLATE} ${PAGE} @ONLY)
