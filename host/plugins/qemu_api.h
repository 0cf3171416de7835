/* The part of QEMU's TCG plugin interface that our plugins use. Distributions ship no header for it.
 *
 * QEMU_RELEASE is 100 * major + minor of the QEMU that will load the plugin; plugin.mk sets it.
 * Three changes matter to us. 9.0 refuses plugins that announce version 1. 9.1 copies an
 * instruction's bytes out where earlier releases returned a pointer. 11.1 gives the translation
 * callback a pointer in place of the plugin's id, and refuses versions below 7. */
#ifndef QEMU_API_H
#define QEMU_API_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifndef QEMU_RELEASE
#define QEMU_RELEASE 702
#endif

/* A plugin defines: PLUGIN_EXPORT int qemu_plugin_version = PLUGIN_API_VERSION; */
#define PLUGIN_API_VERSION (QEMU_RELEASE >= 1101 ? 7 : QEMU_RELEASE >= 901 ? 3 : QEMU_RELEASE >= 900 ? 2 : 1)
#define PLUGIN_EXPORT      __attribute__((visibility("default")))

typedef uint64_t qemu_plugin_id_t;
typedef uint32_t qemu_plugin_meminfo_t;
struct qemu_info_t;
struct qemu_plugin_tb;
struct qemu_plugin_insn;

enum qemu_plugin_cb_flags { QEMU_PLUGIN_CB_NO_REGS };

/* Ask for QEMU_PLUGIN_MEM_RW only: some releases confuse the two one-way filters. */
enum qemu_plugin_mem_rw { QEMU_PLUGIN_MEM_RW = 3 };

typedef void (*plugin_execute_cb)(unsigned vcpu, void *data);
typedef void (*plugin_memory_cb)(unsigned vcpu, qemu_plugin_meminfo_t info, uint64_t address, void *data);

/* Defined by the plugin. argv holds "name=value" strings; a non-zero result stops QEMU. */
PLUGIN_EXPORT int qemu_plugin_install(qemu_plugin_id_t id, const struct qemu_info_t *info, int argc,
                                      char **argv);

/* Defined by the plugin too. After plugin_watch_translations, it sees each block that QEMU translates. */
void plugin_translate(struct qemu_plugin_tb *tb);

#if QEMU_RELEASE >= 1101
void qemu_plugin_register_vcpu_tb_trans_cb(qemu_plugin_id_t id, void (*cb)(struct qemu_plugin_tb *, void *),
                                           void *data);

static inline void plugin_on_translation(struct qemu_plugin_tb *tb, void *data)
{
    (void)data;
    plugin_translate(tb);
}

static inline void plugin_watch_translations(qemu_plugin_id_t id)
{
    qemu_plugin_register_vcpu_tb_trans_cb(id, plugin_on_translation, NULL);
}
#else
void qemu_plugin_register_vcpu_tb_trans_cb(qemu_plugin_id_t id,
                                           void (*cb)(qemu_plugin_id_t, struct qemu_plugin_tb *));

static inline void plugin_on_translation(qemu_plugin_id_t id, struct qemu_plugin_tb *tb)
{
    (void)id;
    plugin_translate(tb);
}

static inline void plugin_watch_translations(qemu_plugin_id_t id)
{
    qemu_plugin_register_vcpu_tb_trans_cb(id, plugin_on_translation);
}
#endif

/* These may be called only during translation. Blocks and instructions are reported before they
 * run, and each word of a memory access after it. */
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_plugin_tb *tb, plugin_execute_cb cb,
                                          enum qemu_plugin_cb_flags flags, void *data);
void qemu_plugin_register_vcpu_insn_exec_cb(struct qemu_plugin_insn *insn, plugin_execute_cb cb,
                                            enum qemu_plugin_cb_flags flags, void *data);
void qemu_plugin_register_vcpu_mem_cb(struct qemu_plugin_insn *insn, plugin_memory_cb cb,
                                      enum qemu_plugin_cb_flags flags, enum qemu_plugin_mem_rw rw,
                                      void *data);
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *tb);
uint64_t qemu_plugin_tb_vaddr(const struct qemu_plugin_tb *tb);
struct qemu_plugin_insn *qemu_plugin_tb_get_insn(const struct qemu_plugin_tb *tb, size_t index);
uint64_t qemu_plugin_insn_vaddr(const struct qemu_plugin_insn *insn);
size_t qemu_plugin_insn_size(const struct qemu_plugin_insn *insn);

#if QEMU_RELEASE >= 901
size_t qemu_plugin_insn_data(const struct qemu_plugin_insn *insn, void *out, size_t size);
#else
const void *qemu_plugin_insn_data(const struct qemu_plugin_insn *insn);
#endif

/* A Thumb instruction's encoding: one halfword, or the first halfword above the second.
 * Take its size from this. Near the end of a page QEMU 7.2 looks ahead, and reports the halfword
 * that it saw as part of the instruction before. */
static inline uint32_t plugin_insn_encoding(const struct qemu_plugin_insn *insn)
{
    uint8_t bytes[4] = {0};
    size_t size = qemu_plugin_insn_size(insn);
    if (size > sizeof bytes)
        size = sizeof bytes;
#if QEMU_RELEASE >= 901
    qemu_plugin_insn_data(insn, bytes, size);
#else
    memcpy(bytes, qemu_plugin_insn_data(insn), size);
#endif
    uint32_t first = bytes[0] | (uint32_t)bytes[1] << 8;
    uint32_t second = bytes[2] | (uint32_t)bytes[3] << 8;
    return first >= 0xE800 ? first << 16 | second : first;
}

#endif
