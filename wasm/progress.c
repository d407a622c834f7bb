// JavaScript cannot make a C function pointer, so it asks for one that leads back to it.
#include "passlab.h"

typedef int Progress(void *owner, double done, double total);

__attribute__((import_module("passlab"), import_name("progress"))) int host_progress(double done, double total);

static int tell_host(void *owner, double done, double total) { return host_progress(done, total); }

PASSLAB_API Progress *passlab_progress_callback(void) { return tell_host; }
