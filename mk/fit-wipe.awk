# The deepest stack of each WIPE_OPERATION, from the symbols and the disassembly of a Thumb-2 image.
# Follows every branch and call from the operation's entry, so the figure bounds all of its runs.
# Prints "OPERATION BYTES ADDRESS", where ADDRESS is that of its wipe_depth. For POSIX awk.

BEGIN {
    EXCEPTION_FRAME = 104 # with the FPU's registers; the core aligns it to 8 bytes
    LEAST = 128           # one line of wipe_return
    CONDITION = "(eq|ne|cs|hs|cc|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)"
    CONVFMT = OFMT = "%.0f" # addresses exceed some awks' integers
    count = 0
}

function fail(reason) {
    print ENVIRON["IMAGE"] ": cannot bound the stack to wipe: " reason | "cat >&2"
    exit 1
}

function refuse(i, reason) {
    fail(operation " reaches " owner(i) ", which " reason " (" text[i] ")")
}

function hex(digits,    value, i) {
    sub(/^0x/, "", digits)
    for (i = 1; i <= length(digits); i++)
        value = 16 * value + index("0123456789abcdef", substr(digits, i, 1)) - 1
    return value + 0
}

# ---- Reading ----

/^SYMBOL TABLE/ { part = "symbols"; next }
/^Disassembly of section/ { part = "code"; next }

part == "symbols" && /^[0-9a-f]+ / {
    locals += $2 == "l" && substr($0, 16, 1) == "F"
    name = $NF
    value = hex($1)
    if (name ~ /^wipe_may_call\./) {
        split(name, pieces, ".")
        marker_at[++markers] = value
        marker_name[markers] = pieces[2]
    }
    if (name ~ /^wipe_slides\./)
        slides[value - value % 2] # see asm/macros.inc
    veneer = name ~ /\..*_veneer$/ ? "_veneer" : ""
    sub(/\..*/, veneer, name) # the compiler's clones, such as f.constprop.0
    if (name ~ /^wipe_depth_of_/) {
        operation_name[++operations] = substr(name, length("wipe_depth_of_") + 1)
        record_at[operations] = value
    } else if (substr($0, 16, 1) == "F") {
        value -= value % 2
        function_at[value] = name
        functions_named[name] = functions_named[name] " " value
    }
}

# Instructions are numbered as they come. Most are never reached, so they are decoded later.
part == "code" && /^ *[0-9a-f]+:[ \t]/ {
    if (!operations)
        exit
    at = hex(substr($1, 1, length($1) - 1))
    number_of[at] = ++count
    address[count] = at
    if (at in function_at)
        current = count
    start[count] = current
    text[count] = $0
}

function owner(i) {
    return function_at[address[start[i]]]
}

# ---- One instruction ----

# Sets kind[i]: data, plain, call, jump, return, table (a jump within the function), pointer_call,
# pointer_jump, restore (sp from a register) or unbounded. Also growth[i], target[i] and conditional[i].
function decode(i,    line, op, args, fields) {
    if (i in kind)
        return
    line = text[i]
    sub(/^[^:]*:[ \t]*/, "", line)
    sub(/[ \t]+[@;].*/, "", line)
    gsub(/[ \t]+/, " ", line)
    text[i] = op = args = line
    sub(/ .*/, "", op)
    sub(/^[^ ]* ?/, "", args)
    kind[i] = "plain"
    if (line ~ /(^| )\.(word|short|byte)/ || op ~ /^(udf|trap)/) {
        kind[i] = "data"
        return
    }
    sub(/\.[nw]$/, "", op)
    if (op ~ "^(b|bl|bx|blx|v?pop|v?push|v?ldm(ia)?|ldr[dbh]?|addw?|subw?|mov)" CONDITION "$") {
        conditional[i] = 1
        op = substr(op, 1, length(op) - 2)
    }

    if (op ~ /^(b|bl|cbn?z)$/) {
        kind[i] = op == "bl" ? "call" : "jump"
        conditional[i] += op ~ /^cb/
        sub(/ <.*/, "", args)
        target[i] = hex(fields[split(args, fields, " ")])
    } else if (op == "bx") {
        kind[i] = args == "lr" ? "return" : "pointer_jump"
    } else if (op == "blx") {
        kind[i] = "pointer_call"
    } else if (op ~ /^tb[bh]$/ || op == "add" && args ~ /^pc,/ || op == "ldr" && args ~ /^pc, .*lsl #2\]/) {
        kind[i] = "table"
    } else if (op ~ /^v?push$/ || op ~ /^v?stm(db|fd)/ && args ~ /^sp!/) {
        growth[i] = list_bytes(args)
    } else if (op ~ /^v?pop$/ || op ~ /^v?ldm(ia)?$/ && args ~ /^sp!/) {
        growth[i] = -list_bytes(args)
        if (args ~ /pc}/)
            kind[i] = "return"
    } else if (args ~ /\[sp, #-?[0-9a-fx]+\]!|\[sp\], #/) {
        growth[i] = -immediate(args)
        if (args ~ /^pc,/)
            kind[i] = "return"
    } else if (op ~ /^(add|sub)w?$/ && args ~ /^sp, (sp, )?#/) {
        growth[i] = address[i] in slides ? 0 : op ~ /^sub/ ? immediate(args) : -immediate(args)
    } else if (op == "mov" && args ~ /^sp,/) {
        kind[i] = "restore"
    } else if (args ~ /^sp[,!]/ && op !~ /^(cmp|str|v?stm|v?ldm)/ || args ~ /^sp!/ ||
               op ~ /^msr/ && tolower(args) ~ /^([mp]sp|control)/ || line ~ /unknown|UNDEFINED/) {
        kind[i] = "unbounded"
    } else if (args ~ /^pc,|pc}/) {
        kind[i] = "pointer_jump"
    }
}

function immediate(args,    sign) {
    sub(/.*#/, "", args)
    sub(/\].*/, "", args)
    sign = sub(/^-/, "", args) ? -1 : 1
    return sign * (args ~ /^0x/ ? hex(args) : args)
}

# The bytes of a list such as {r4, r5, lr} or {d8-d15}.
function list_bytes(args,    items, ends, n, bytes, size) {
    sub(/.*[{]/, "", args)
    size = args ~ /^d/ ? 8 : 4
    for (n = split(args, items, ","); n > 0; n--) {
        gsub(/[^0-9-]/, "", items[n])
        bytes += size * (split(items[n], ends, "-") == 2 ? ends[2] - ends[1] + 1 : 1)
    }
    return bytes
}

function falls_through(i) {
    decode(i)
    return conditional[i] || kind[i] !~ /^(data|jump|return|table|pointer_jump)$/
}

# An epilogue sets sp from the frame pointer, and then only pops and leaves. Anything else may be an alloca.
function in_epilogue(i) {
    for (i++; start[i] == start[i - 1]; i++) {
        decode(i)
        if (kind[i] == "return" || kind[i] == "jump" && target[i] in function_at)
            return 1
        if (kind[i] != "plain" || growth[i] > 0 || text[i] ~ /^v?st/)
            return 0
    }
    return 0
}

# ---- One function ----

function instruction_at(at, from) {
    if (!(at in number_of))
        refuse(from, "branches out of the image")
    return number_of[at]
}

# Queue instruction i, in the walk from `root`, unless it has been reached at this depth or a greater one.
function reach(root, i, depth) {
    if ((root, i) in reached) {
        if (reached[root, i] >= depth)
            return
        if (++deepened[root, i] > 16)
            refuse(i, "lowers sp in a loop")
    }
    reached[root, i] = depth
    queue[root, ++queued[root]] = i
}

# A computed jump may enter any run of instructions in its function.
function reach_cases(root, from, depth,    i) {
    for (i = start[from] + 1; start[i] == start[from]; i++)
        if (!falls_through(i - 1))
            reach(root, i, depth)
}

function deepest_named(name, from,    places, n, most, bytes) {
    most = -1
    for (n = split(functions_named[name], places, " "); n > 0; n--)
        if ((bytes = deepest(instruction_at(places[n], from))) > most)
            most = bytes
    return most
}

function deepest_pointer(i,    name, m, most, bytes) {
    name = owner(i)
    if (name ~ /wipe_and_call$/)
        return 0 # randombytes, which is given no secret
    most = -1
    if (sub(/^__Thumbv7(ABS|PI)LongThunk_/, "", name) || sub(/_veneer$/, "", name) && sub(/^__/, "", name))
        most = deepest_named(name, i) # the linker's long branch
    for (m = 1; m <= markers; m++)
        if (marker_at[m] in number_of && start[number_of[marker_at[m]]] == start[i])
            if ((bytes = deepest_named(marker_name[m], i)) > most)
                most = bytes
    if (most < 0)
        refuse(i, "calls through a pointer without WIPE_MAY_CALL")
    return most
}

# How far sp can go below its value at instruction `root`, until that call returns.
function deepest(root,    i, depth, after, below, most) {
    if (root in known)
        return known[root]
    if (owner(root) ~ /wipe_return$|^__stack_chk_fail$/)
        return 0 # the one writes only zeros, and the other never returns
    if (root in queued)
        refuse(root, "is recursive")
    most = 0
    for (reach(root, root, 0); queued[root] > 0;) {
        i = queue[root, queued[root]--]
        decode(i)
        depth = reached[root, i]
        after = depth + growth[i]
        below = 0
        if (kind[i] == "unbounded" || kind[i] == "restore" && !in_epilogue(i))
            refuse(i, "moves sp by an unknown amount")
        else if (kind[i] == "call" || kind[i] == "jump" && target[i] in function_at && target[i] != address[start[i]])
            below = deepest(instruction_at(target[i], i))
        else if (kind[i] == "jump")
            reach(root, instruction_at(target[i], i), depth)
        else if (kind[i] == "table")
            reach_cases(root, i, depth)
        else if (kind[i] ~ /^pointer/)
            below = deepest_pointer(i)
        if (after + below > most)
            most = after + below
        # Only a call that never returns ends a function. Assembly may run on into the next one.
        if (falls_through(i) && i < count && (kind[i] != "call" || start[i + 1] == start[i]))
            reach(root, i + 1, conditional[i] && after < depth ? depth : after)
    }
    return known[root] = most
}

END {
    if (!operations && !locals)
        fail("objdump shows no local symbols; set OBJDUMP to one for Arm, and strip the image only afterwards")
    for (o = 1; o <= operations; o++) {
        operation = operation_name[o]
        if ((bytes = deepest_named(operation)) < 0)
            continue # the linker has dropped it
        bytes = int((bytes + 7) / 8) * 8 + EXCEPTION_FRAME
        print operation, (bytes < LEAST ? LEAST : bytes), record_at[o] ""
    }
}
