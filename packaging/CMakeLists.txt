set(icon ${PROJECT_SOURCE_DIR}/resources/icons/rafter.svg)
install(FILES ${icon} DESTINATION share/icons/hicolor/scalable/apps)
install(FILES rafter.desktop DESTINATION share/applications)
install(FILES local.rafter.Rafter.metainfo.xml DESTINATION share/metainfo)
install(FILES mime-types.xml DESTINATION share/mime/packages RENAME rafter.xml)

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/rafter RENAME copyright
        COMPONENT recorder)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/rafter OPTIONAL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/rafter COMPONENT recorder)

# The program describes its own command line, so these cannot drift from it.
function(rafter_generate what file)
    set(output ${PROJECT_BINARY_DIR}/${file})
    get_filename_component(folder ${file} DIRECTORY)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    add_custom_command(OUTPUT ${output} COMMAND rafter generate ${what} -o ${output} DEPENDS rafter)
    add_custom_target(rafter_generated_${what} ALL DEPENDS ${output})
    install(FILES ${output} DESTINATION ${folder})
endfunction()

if(NOT RAFTER_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    rafter_generate(man share/man/man1/rafter.1)
    rafter_generate(bash share/bash-completion/completions/rafter)
    rafter_generate(zsh share/zsh/vendor-completions/_rafter)
    rafter_generate(fish share/fish/vendor_completions.d/rafter.fish)
endif()

set(CPACK_PACKAGE_NAME rafter)
set(CPACK_PACKAGE_VENDOR "The Rafter project")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION
"Rafter shows where a GPU program spends its time, what holds each kernel back,
and what changed between two runs. It reads the output of Nsight Compute,
Nsight Systems, PyTorch and nvprof, and records CUDA programs itself.
Only recording needs a GPU.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads its platform and SVG plugins at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libqt6svg6")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, fonts-liberation2, openssh-client, shared-mime-info")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS qt6-wayland)
include(CPack)
