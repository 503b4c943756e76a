#pragma once

#include <array>
#include <string_view>

namespace ticksim {

// One of the components that the engine gives every Character.
struct CharacterComponent {
    std::string_view name;         // In the built-in class, and so in a scenario.
    std::string_view object_name;  // In a log, and in CreateDefaultSubobject.
    std::string_view constant;     // The static FName of ACharacter that holds the object's name.
    std::string_view member;
    std::string_view getter;
};

inline constexpr CharacterComponent kCharacterCapsule{"Capsule", "CollisionCylinder",
                                                      "CapsuleComponentName", "CapsuleComponent",
                                                      "GetCapsuleComponent"};
inline constexpr CharacterComponent kCharacterMovement{"Movement", "CharMoveComp",
                                                       "CharacterMovementComponentName",
                                                       "CharacterMovement", "GetCharacterMovement"};
inline constexpr CharacterComponent kCharacterMesh{"Mesh", "CharacterMesh0", "MeshComponentName",
                                                   "Mesh", "GetMesh"};
inline constexpr std::array kCharacterComponents{kCharacterCapsule, kCharacterMovement,
                                                 kCharacterMesh};

}  // namespace ticksim
