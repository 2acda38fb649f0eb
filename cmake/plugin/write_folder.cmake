# Run after a plugin is linked, to write its folder: the libraries, the headers and the manifest.
cmake_minimum_required(VERSION 3.25)

# Generated code needs the declaring headers, and all of the plugin's own that they include.
set(copied "")
while(headers)
  list(POP_FRONT headers header)
  if(header IN_LIST copied)
    continue()
  endif()
  list(APPEND copied ${header})
  cmake_path(GET header PARENT_PATH beside)
  file(MAKE_DIRECTORY ${output}/include/${name}/${beside})
  file(COPY_FILE ${source}/${header} ${output}/include/${name}/${header} ONLY_IF_DIFFERENT)

  file(READ ${source}/${header} text)
  string(REGEX MATCHALL "#[ \t]*include[ \t]*[\"<][^]\">;[\n]+" directives "${text}")
  foreach(directive IN LISTS directives)
    string(REGEX REPLACE ".*[\"<]" "" included ${directive})
    foreach(candidate IN ITEMS ./${beside}/${included} ./${included})
      cmake_path(NORMAL_PATH candidate)
      if(NOT EXISTS ${source}/${candidate} OR IS_DIRECTORY ${source}/${candidate})
        continue()
      elseif(candidate MATCHES "^\\.\\./")
        message(FATAL_ERROR "${header} includes ${included}, which native code would not find, since it "
                            "is outside ${source}. Include it from a .cpp file, or set FOLDER above both.")
      endif()
      list(APPEND headers ${candidate})
      break()
    endforeach()
  endforeach()
endwhile()

file(MAKE_DIRECTORY ${output}/include/${name})
file(COPY_FILE ${library} ${output}/lib${name}.so)
file(SHA256 ${library} digest)
set(editor_entry "")
if(editor_library)
  file(COPY_FILE ${editor_library} ${output}/lib${name}_editor.so)
  file(SHA256 ${editor_library} editor_digest)
  set(editor_entry
    ",\n  \"editor_library\": {\"file\": \"lib${name}_editor.so\", \"sha256\": \"${editor_digest}\"}")
endif()
list(TRANSFORM needs REPLACE "(.+)" "\"\\1\"")
list(JOIN needs ", " needs)
file(WRITE ${output}/plugin.json "{
  \"format\": \"plugin/1\",
  \"name\": \"${name}\",
  \"version\": \"${version}\",
  \"needs\": [${needs}],
  \"headers\": \"include\",
  \"library\": {\"file\": \"lib${name}.so\", \"sha256\": \"${digest}\"}${editor_entry}
}
")
