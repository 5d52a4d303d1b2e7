# As python.py. A test that is declared by a call has no name here, and is only counted.
require 'ripper'

def tests(node)
  return [] unless node.is_a?(Array)

  declares = node[0] == :method_add_block && %i[command method_add_arg].include?(node[1][0]) && node[1][1][0] != :call
  own = if node[0] == :def && node[1][1].start_with?('test_') then [node[1][1]]
        elsif declares && %w[it specify test scenario example xit should].include?(node[1].flatten.grep(String).first) then ['?']
        else []
        end
  own + node.flat_map { |child| tests(child) }
end

$stdin.each_line(chomp: true) do |path|
  tree = Ripper.sexp(File.read(path, encoding: 'UTF-8'))
  puts [path, *tests(tree)].join("\t") if tree
end
