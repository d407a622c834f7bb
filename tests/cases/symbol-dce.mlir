// flags: --symbol-dce
module attributes {other.entry = @named_by_the_module} {
  func.func private @named_by_the_module()
  memref.global "private" @read : memref<i32> = dense<1>
  memref.global "private" @only_read_by_dead_code : memref<i32> = dense<2>
  func.func private @ping() {
    %0 = memref.get_global @only_read_by_dead_code : memref<i32>
    call @pong() : () -> ()
    return
  }
  func.func private @pong() {
    call @ping() : () -> ()
    return
  }
  func.func private @in_an_attribute()
  func.func nested @hidden_by_the_root()
  func.func @main() -> memref<i32> {
    "other.op"() {deep = [{a = [@in_an_attribute, @library::@wanted, @missing]}]} : () -> ()
    %0 = memref.get_global @read : memref<i32>
    return %0 : memref<i32>
  }
  module @library attributes {sym_visibility = "private"} {
    func.func nested @wanted()
    func.func nested @unwanted()
    func.func @exported() {
      return
    }
  }
  module @unused attributes {sym_visibility = "private"} {
  }
  module {
    func.func private @inner()
  }
}
