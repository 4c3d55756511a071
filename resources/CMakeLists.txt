file(GLOB samples CONFIGURE_DEPENDS samples/*)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/rafter/samples)
foreach(sample IN LISTS samples)
    configure_file(${sample} ${PROJECT_BINARY_DIR}/share/rafter/samples/ COPYONLY)
endforeach()
install(FILES ${samples} DESTINATION share/rafter/samples)

# The window looks for the manual where an installation has it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc/rafter)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/share/doc/rafter/docs SYMBOLIC)
